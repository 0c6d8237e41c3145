// Accepts (exit code 42) only a script in exactly the form of the statement; otherwise exits with 43.
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>
using namespace std;

string text;
size_t at;
long models, configured, tasks;

void require(bool holds, const string& what) {
    if (holds) return;
    cerr << "byte " << at << ": expected " << what << '\n';
    exit(43);
}

bool take(const string& literal) {
    if (text.compare(at, literal.size(), literal) != 0) return false;
    at += literal.size();
    return true;
}

// A number without sign or leading zeros.
long number(long low, long high) {
    size_t start = at;
    long value = 0;
    while (at < text.size() && at < start + 9 && text[at] >= '0' && text[at] <= '9') value = 10 * value + (text[at++] - '0');
    require(at > start && (text[start] != '0' || at == start + 1) && low <= value && value <= high,
            "a number from " + to_string(low) + " to " + to_string(high));
    return value;
}

void separator(bool ends_line) { require(take(ends_line ? "\n" : " "), ends_line ? "a line break" : "a space"); }

void model_count() {
    models = number(1, MOST_MODELS);
    if (configured != models) configured = 0;
    separator(true);
}

void tree() {
    model_count();
    for (long rooms = 0, doors = 1; doors > 0;) {
        bool is_exit = number(rooms == 0 ? 1 : 0, models) == 0;
        doors += is_exit ? -1 : 1;
        if (!is_exit) {
            require(++rooms <= MOST_ROOMS, "fewer rooms");
            separator(false);
            number(1, 3);
        }
        separator(doors == 0);
    }
}

void config() {
    require(models > 0, "a maze before its configuration");
    for (configured = 0; configured < models;) {
        number(0, 1);
        separator(++configured == models);
    }
}

void task() {
    require(configured > 0, "a configuration before this task");
    ++tasks;
}

// @if general
void rows() {
    long rooms = number(1, MOST_ROOMS);
    separator(false);
    model_count();
    vector<int> listed(rooms + 1, 0);
    for (long row = 0; row < rooms; ++row) {
        require(listed[number(1, rooms)]++ == 0, "one row for each room");
        const long low[] = {1, 1, 0, 0}, high[] = {models, 3, rooms, rooms};
        for (int field = 0; field < 4; ++field) {
            separator(false);
            number(low[field], high[field]);
        }
        separator(true);
    }
}

void limited_hack() {
    task();
    bool is_wide = take("any") || number(0, 100) > 2;
    require(!is_wide || models <= 7, "at most 7 models for this limit");
    separator(true);
}

// @end
int main() {
    text.assign(istreambuf_iterator<char>(cin), istreambuf_iterator<char>());
    // @if keywords
    for (long commands = 2; !take("end\n"); ++commands) {
        if (take("tree ")) tree();
        else if (take("config ")) config();
        else if (take("check\n") || take("hack\n")) task();
        // @if general
        else if (take("maze ")) rows();
        else if (take("hack ")) limited_hack();
    // @if numeric
    tree();
    config();
    for (long commands = 4; !take("-5\n"); ++commands) {
        if (take("-1\n")) tree();
        else if (take("-2\n")) config();
        else if (take("-3\n") || take("-4\n")) task();
        // @end
        else require(false, "a command");
        require(commands <= MOST_COMMANDS, "fewer commands");
    }
    require(tasks > 0, "a check or a hack");
    require(at == text.size(), "the end of the input");
    return 42;
}
