// Answers a maze script. Nothing recurses on the depth of a maze.
#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>
using namespace std;

struct Room {
    int model, type, door[2];
};

vector<Room> rooms;  // Room 1 is the entrance, and door 0 is an exit.
vector<int> state;   // By model, from 1.
int models;
vector<int> best;
bool found;

int number() {
    int value = 0;
    cin >> value;
    return value;
}

void read_tree(int count) {
    models = count;
    rooms.assign(1, Room{0, 0, {0, 0}});
    vector<pair<int, int>> doors(1, make_pair(0, 0));
    while (!doors.empty()) {
        pair<int, int> door = doors.back();
        doors.pop_back();
        int model = number(), room = rooms.size();
        if (model == 0) continue;
        rooms.push_back(Room{model, number(), {0, 0}});
        rooms[door.first].door[door.second] = room;
        doors.push_back(make_pair(room, 1));
        doors.push_back(make_pair(room, 0));
    }
}

void read_config() {
    state.assign(models + 1, 0);
    for (int model = 1; model <= models; ++model) state[model] = number();
}

bool passable(const Room& room) { return room.type == 1 || (room.type == 2) == (state[room.model] == 1); }

// The rooms on the shortest way out, or 0. It notes the model of each blocked room that it meets.
int shortest(vector<int>& blocking) {
    vector<int> depth(rooms.size(), 0), queue(1, 1);
    depth[1] = 1;
    for (size_t next = 0; next < queue.size(); ++next) {
        int room = queue[next];
        if (!passable(rooms[room])) {
            blocking.push_back(rooms[room].model);
            continue;
        }
        for (int door : rooms[room].door) {
            if (door == 0) return depth[room];
            if (depth[door] != 0) continue;
            depth[door] = depth[room] + 1;
            queue.push_back(door);
        }
    }
    return 0;
}

bool beats_best(const vector<int>& flips) {
    if (flips.size() != best.size()) return flips.size() < best.size();
    return flips < best;
}

void offer(vector<int> flips) {
    sort(flips.begin(), flips.end());
    if (!found || beats_best(flips)) best = flips;
    found = true;
}

// In a tree, the route to a room forces its flips. A negative entry on the stack leaves a room.
void hack_tree(size_t limit) {
    vector<int> flipped(models + 1, 0), kept(models + 1, 0), flips, stack(1, 1);
    while (!stack.empty()) {
        int entry = stack.back();
        stack.pop_back();
        const Room& room = rooms[entry < 0 ? -entry : entry];
        bool needs_flip = !passable(room);
        int& same = (needs_flip ? flipped : kept)[room.model];
        if (entry < 0) {
            if (--same == 0 && needs_flip) flips.pop_back();
            continue;
        }
        if (room.type != 1) {
            if ((needs_flip ? kept : flipped)[room.model] > 0) continue;
            if (needs_flip && same == 0 && flips.size() == limit) continue;
            if (same++ == 0 && needs_flip) flips.push_back(room.model);
            stack.push_back(-entry);
        }
        for (int side = 1; side >= 0; --side) {
            if (room.door[side] == 0) offer(flips);
            else stack.push_back(room.door[side]);
        }
    }
}

// @if general
bool is_tree;

void read_rows() {
    rooms.resize(number() + 1);
    models = number();
    for (size_t row = 1; row < rooms.size(); ++row) {
        Room& room = rooms[number()];
        cin >> room.model >> room.type >> room.door[0] >> room.door[1];
    }
}

// If some flips fail, a larger hack must open one of the rooms that block them.
void hack_graph(vector<int> flips, size_t limit) {
    vector<int> blocking;
    if (shortest(blocking) > 0) return offer(flips);
    if (flips.size() >= (found ? best.size() : limit)) return;
    sort(blocking.begin(), blocking.end());
    blocking.erase(unique(blocking.begin(), blocking.end()), blocking.end());
    for (int model : blocking) {
        if (count(flips.begin(), flips.end(), model) > 0) continue;
        state[model] ^= 1;
        flips.push_back(model);
        hack_graph(flips, limit);
        flips.pop_back();
        state[model] ^= 1;
    }
}

// @end
void hack() {
    size_t limit = 2;
    found = false;
    // @if general
    string line, word;
    getline(cin, line);
    if (istringstream(line) >> word) limit = word == "any" ? models : stoi(word);
    if (!is_tree) hack_graph(vector<int>(), limit);
    else
    // @end
    hack_tree(limit);
    cout << (found ? "flip " + to_string(best.size()) : "impossible");
    for (size_t at = 0; found && at < best.size(); ++at) cout << ' ' << best[at];
    cout << '\n';
}

void check() {
    vector<int> blocking;
    int length = shortest(blocking);
    cout << (length > 0 ? "exit " + to_string(length) : "trapped") << '\n';
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    // @if keywords
    for (string command; cin >> command && command != "end";) {
        // @if general
        if (command == "tree" || command == "maze") is_tree = command == "tree";
        if (command == "maze") read_rows();
        // @if keywords
        if (command == "tree") read_tree(number());
        if (command == "config") read_config();
        if (command == "check") check();
        if (command == "hack") hack();
    }
    // @if numeric
    read_tree(number());
    read_config();
    for (int code; cin >> code && code != -5;) {
        if (code == -1) read_tree(number());
        if (code == -2) read_config();
        if (code == -3) check();
        if (code == -4) hack();
    }
    // @end
}
