#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>
using namespace std;

// A form is how something is written: fixed text, and fields that stand for values.
enum Field { TEXT, MODELS, COUNT, ROOMS, ID, MODEL, TYPE, LEFT, RIGHT, STATES };
struct Piece {
    Field field;
    string text;
};
typedef vector<Piece> Form;

string text_of(const Form& form) { return form.empty() ? "" : form[0].text; }

const Form MAZE = @{input.maze};
const Form ROOM = @{input.room};
const Form CONFIG = @{input.config};
const string EXIT = text_of(@{input.exit});
const string OPEN = text_of(@{input.open}), CLOSED = text_of(@{input.closed});
const string CHECK = text_of(@{input.check}), HACK = text_of(@{input.hack});
// @if ends
const string END = text_of(@{input.end});
// @end
const int LIMIT = @{limit}, MOST_ROOMS = @{most-rooms}, MOST_MODELS = @{most-models};

struct Room {
    int model, type, door[2];
};

vector<Room> rooms;  // Room 1 is the entrance, and door 0 is an exit.
vector<int> state;   // By model, from 1. It is empty if there is no configuration.
int models;
bool is_tree;

string input;
size_t at;

void require(bool holds, const char* what) {
    if (holds) return;
    cerr << "byte " << at << ": expected " << what << '\n';
    exit(43);
}

bool comes(const string& text) { return input.compare(at, text.size(), text) == 0; }

bool take(const string& text) {
    if (!comes(text)) return false;
    at += text.size();
    return true;
}

void expect(const string& text) { require(take(text), text.c_str()); }

// A number without sign or leading zeros.
int number(int low, int high) {
    size_t start = at;
    int value = 0;
    for (; at < input.size() && at < start + 9 && input[at] >= '0' && input[at] <= '9'; ++at) {
        value = 10 * value + (input[at] - '0');
    }
    require(at > start && (input[start] != '0' || at == start + 1), "a plain number");
    require(low <= value && value <= high, "a number within its bounds");
    return value;
}

// Reads any piece of a room but its number or a door.
void read_label(const Piece& piece, Room& room) {
    if (piece.field == TEXT) expect(piece.text);
    if (piece.field == MODEL) room.model = number(1, MOST_MODELS);
    if (piece.field == TYPE) room.type = number(1, 3);
}

void read_rows(const Form& form, int count) {
    rooms.assign(count + 1, Room());
    for (int row = 0; row < count; ++row) {
        if (row > 0) expect("\n");
        Room room = Room();
        int id = 0;
        for (const Piece& piece : form) {
            read_label(piece, room);
            if (piece.field == ID) id = number(1, count);
            if (piece.field != LEFT && piece.field != RIGHT) continue;
            room.door[piece.field == RIGHT] = take(EXIT) ? 0 : number(1, count);
        }
        require(rooms[id].model == 0, "one row for each room");
        // @if rows
        require(id == row + 1, "the rooms in ascending order");
        // @end
        rooms[id] = room;
    }
}

// @if postorder
bool is_door(const Piece& piece) { return piece.field == LEFT || piece.field == RIGHT; }

// Digits run together, and so do letters. Any other byte stands alone, and is of kind 0.
int kind(unsigned char byte) { return isdigit(byte) ? 1 : isalpha(byte) || byte == '_' ? 2 : 0; }

// Whether the door just read is the first of a new room. The second would begin with an exit.
bool second_door_comes(const Form& form) {
    const size_t start = at;
    bool fits = true;
    for (size_t next = 1; fits && !is_door(form[next]); ++next) {
        const size_t before = at;
        if (form[next].field == TEXT) take(form[next].text);
        else at = min(input.find_first_not_of("0123456789", at), input.size());
        fits = at > before;
    }
    fits = fits && take(EXIT) && (kind(input[at]) == 0 || kind(input[at]) != kind(EXIT.back()));
    at = start;
    return fits;
}

// A room opens with a door, so the entrance is known last.
void read_tree(const Form& form) {
    rooms.assign(2, Room());
    // The rooms that await a door, each with that door's place in the form.
    vector<pair<int, size_t>> unfinished;
    expect(EXIT);
    int door = 0;
    for (bool is_first; (is_first = second_door_comes(form)) || !unfinished.empty();) {
        if (is_first) {
            require(int(rooms.size()) < MOST_ROOMS + 2, "fewer rooms");
            unfinished.push_back(make_pair(int(rooms.size()), size_t(0)));
            rooms.push_back(Room());
        }
        Room& room = rooms[unfinished.back().first];
        size_t& next = unfinished.back().second;
        room.door[form[next].field == RIGHT] = door;
        while (++next < form.size() && !is_door(form[next])) read_label(form[next], room);
        door = is_first ? 0 : unfinished.back().first;
        if (is_first) expect(EXIT);
        else unfinished.pop_back();
    }
    require(door != 0, "a room");
    // The entrance moves to 1, and the last room fills its place.
    const int last = rooms.size() - 1;
    rooms[1] = rooms[door];
    rooms[door] = rooms[last];
    rooms.pop_back();
    for (Room& room : rooms) replace(room.door, room.door + 2, last, door);
}
// @if preorder
void read_tree(const Form& form) {
    const string opening = text_of(form);
    rooms.assign(2, Room());
    // The unfinished rooms, each with the next piece of its form.
    vector<pair<int, size_t>> unfinished(1, make_pair(1, size_t(0)));
    while (!unfinished.empty()) {
        if (unfinished.back().second == form.size()) {
            unfinished.pop_back();
            continue;
        }
        int room = unfinished.back().first;
        const Piece& piece = form[unfinished.back().second++];
        read_label(piece, rooms[room]);
        if (piece.field != LEFT && piece.field != RIGHT) continue;
        bool opens_room = opening.size() > EXIT.size() && comes(opening);
        if (!opens_room && take(EXIT)) continue;
        int next = rooms.size();
        require(next <= MOST_ROOMS, "fewer rooms");
        rooms[room].door[piece.field == RIGHT] = next;
        rooms.push_back(Room());
        unfinished.push_back(make_pair(next, size_t(0)));
    }
}
// @end

// Whether the rooms are all within reach, each by one way only.
bool rooms_form_a_tree() {
    vector<bool> met(rooms.size(), false);
    vector<int> reached(1, 1);
    met[1] = true;
    for (size_t next = 0; next < reached.size(); ++next) {
        for (int door : rooms[reached[next]].door) {
            if (door == 0) continue;
            if (met[door]) return false;
            met[door] = true;
            reached.push_back(door);
        }
    }
    return reached.size() + 1 == rooms.size();
}

void read_maze(const Form& form, const Form& room_form) {
    bool has_rows = false;
    for (const Piece& piece : room_form) has_rows |= piece.field == ID;
    int count = 0;
    for (const Piece& piece : form) {
        if (piece.field == TEXT) expect(piece.text);
        if (piece.field == MODELS) models = number(1, MOST_MODELS);
        if (piece.field == COUNT) count = number(1, MOST_ROOMS);
        if (piece.field == ROOMS && has_rows) read_rows(room_form, count);
        if (piece.field == ROOMS && !has_rows) read_tree(room_form);
    }
    expect("\n");
    require(count == 0 || count + 1 == int(rooms.size()), "as many rooms as were announced");
    for (const Room& room : rooms) require(room.model <= models, "only the maze's models");
    if (int(state.size()) != models + 1) state.clear();
    is_tree = rooms_form_a_tree();
}

void read_config(const Form& form) {
    require(models > 0, "a maze before its configuration");
    state.assign(models + 1, 0);
    // One state's text may be the start of the other's.
    bool open_first = OPEN.size() >= CLOSED.size();
    for (const Piece& piece : form) {
        if (piece.field == TEXT) expect(piece.text);
        for (int model = 1; piece.field == STATES && model <= models; ++model) {
            if (model > 1) expect(" ");
            bool is_first = take(open_first ? OPEN : CLOSED);
            if (!is_first) expect(open_first ? CLOSED : OPEN);
            state[model] = is_first == open_first;
        }
    }
    expect("\n");
}

bool config_comes() {
    for (const string& first : {text_of(CONFIG) + OPEN, text_of(CONFIG) + CLOSED}) {
        if (comes(first + " ") || comes(first + CONFIG.back().text + "\n")) return true;
    }
    return false;
}

// Reads standard input, which must be in exactly the statement's form, or else exits with 43.
void read_script(void (*check)(), void (*hack)(size_t limit)) {
    ostringstream whole;
    whole << cin.rdbuf();
    input = whole.str();
    int commands = 0, tasks = 0;
    // @if numeric
    read_maze(Form(MAZE.begin() + 1, MAZE.end()), ROOM);
    read_config(Form(CONFIG.begin() + 1, CONFIG.end()));
    // @end
    while (at < input.size()) {
        require(++commands <= @{most-commands}, "fewer commands");
        // @if ends
        if (comes(END + "\n")) break;
        // @end
        bool is_check = take(CHECK + "\n");
        int limit = !is_check && take(HACK + "\n") ? LIMIT : -1;
        // @if general
        if (!is_check && limit < 0 && take("hack ")) {
            limit = take("any") ? MOST_MODELS : number(0, 100);
            require(limit <= 2 || models <= 7, "at most 7 models for this limit");
            expect("\n");
        }
        // @end
        if (is_check || limit >= 0) {
            require(!state.empty(), "a configuration before this task");
            ++tasks;
            is_check ? check() : hack(limit);
        } else if (config_comes()) {
            read_config(CONFIG);
        // @if general
        } else if (take("maze ")) {
            const Piece gap = {TEXT, " "};
            Form row = {{ID, ""}, gap};
            row.insert(row.end(), ROOM.begin(), ROOM.end());
            read_maze({{COUNT, ""}, gap, {MODELS, ""}, {TEXT, "\n"}, {ROOMS, ""}}, row);
        // @end
        } else {
            read_maze(MAZE, ROOM);
            require(is_tree, "a tree");
        }
    }
    // @if ends
    expect(END + "\n");
    // @end
    require(tasks > 0, "a check or a hack");
    require(at == input.size(), "the end of the input");
}
