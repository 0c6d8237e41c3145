// Right, but too slow with many models: it searches the tree again for every pair.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

struct Node {
    int model, type, left, right;
};

const int NO_WAY = 1000000000;
std::vector<Node> nodes;
std::vector<int> is_open;

int read_node() {
    Node node;
    if (scanf("%d", &node.model) != 1 || node.model == 0 || scanf("%d", &node.type) != 1) return -1;
    node.left = read_node();
    node.right = read_node();
    nodes.push_back(node);
    return nodes.size() - 1;
}

int distance(int index, int a, int b) {
    if (index < 0) return 0;
    const Node& node = nodes[index];
    bool open = is_open[node.model] != (node.model == a || node.model == b);
    if (node.type == (open ? 3 : 2)) return NO_WAY;
    return std::min(NO_WAY, 1 + std::min(distance(node.left, a, b), distance(node.right, a, b)));
}

int hack(int root, int models) {
    if (distance(root, 0, 0) < NO_WAY) return puts("flip 0");
    for (int a = 1; a <= models; ++a)
        if (distance(root, a, 0) < NO_WAY) return printf("flip 1 %d\n", a);
    for (int a = 1; a <= models; ++a)
        for (int b = a + 1; b <= models; ++b)
            if (distance(root, a, b) < NO_WAY) return printf("flip 2 %d %d\n", a, b);
    return puts("impossible");
}

int main() {
    char word[16];
    int root = -1, models = 0;
    while (scanf("%15s", word) == 1 && strcmp(word, "end") != 0) {
        if (strcmp(word, "tree") == 0 && scanf("%d", &models) == 1) {
            nodes.clear();
            root = read_node();
        } else if (strcmp(word, "config") == 0) {
            is_open.resize(models + 1);
            for (int model = 1; model <= models && scanf("%d", &is_open[model]) == 1;) ++model;
        } else if (strcmp(word, "check") == 0) {
            int rooms = distance(root, 0, 0);
            rooms < NO_WAY ? printf("exit %d\n", rooms) : puts("trapped");
        } else {
            hack(root, models);
        }
    }
}
