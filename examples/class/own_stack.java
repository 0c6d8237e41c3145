// Right, and fast enough for every case. It recurses, but on a thread with a stack that is deep enough.
import java.io.*;
import java.util.*;

public class Main {
    record Room(int model, int type, Room left, Room right) {}

    static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static int[] config, kept, best;
    static int shortest;

    static int number() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static Room room() throws IOException {
        int model = number();
        return model == 0 ? null : new Room(model, number(), room(), room());
    }

    // The route so far has flipped the models in `flips`, and needs those counted in `kept` as they are.
    static void search(Room room, int depth, int[] flips) {
        if (room == null) {
            if (flips.length == 0) shortest = Math.min(shortest, depth);
            int order = best == null ? -1 : flips.length - best.length;
            if (order < 0 || (order == 0 && Arrays.compare(flips, best) < 0)) best = flips;
            return;
        }
        int model = room.model;
        boolean blocked = room.type == 2 + config[model], flipped = Arrays.binarySearch(flips, model) >= 0;
        int keeps = room.type != 1 && !blocked ? 1 : 0;
        if (keeps == 1 && flipped) return;
        if (blocked && !flipped) {
            if (kept[model] > 0 || flips.length == 2) return;
            flips = Arrays.copyOf(flips, flips.length + 1);
            flips[flips.length - 1] = model;
            Arrays.sort(flips);
        }
        kept[model] += keeps;
        search(room.left, depth + 1, flips);
        search(room.right, depth + 1, flips);
        kept[model] -= keeps;
    }

    static Void run() throws IOException {
        StringBuilder out = new StringBuilder();
        Room entrance = null;
        while (in.nextToken() != StreamTokenizer.TT_EOF && !in.sval.equals("end")) {
            if (in.sval.equals("tree")) {
                kept = new int[number() + 1];
                entrance = room();
            } else if (in.sval.equals("config")) {
                config = new int[kept.length];
                for (int model = 1; model < config.length; model++) config[model] = number();
            } else {
                best = null;
                shortest = Integer.MAX_VALUE;
                search(entrance, 0, new int[0]);
                if (in.sval.equals("check")) out.append(shortest == Integer.MAX_VALUE ? "trapped" : "exit " + shortest);
                else if (best == null) out.append("impossible");
                else {
                    out.append("flip ").append(best.length);
                    for (int model : best) out.append(' ').append(model);
                }
                out.append('\n');
            }
        }
        System.out.print(out);
        return null;
    }

    public static void main(String[] arguments) throws Exception {
        var task = new java.util.concurrent.FutureTask<>(Main::run);
        new Thread(null, task, "solver", 1 << 28).start();
        task.get();
    }
}
