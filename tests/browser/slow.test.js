// What the user does while a request is on its way is never lost to its reply.

import assert from "node:assert/strict";
import { doubleClick } from "./browsers.js";
import { cells, eventually, isInSight, scenario, shows } from "./support.js";

const SCRIPT = "tree 1\n1 1 0 0\nconfig 1\ncheck\n";
const FILES = { "a.maze": SCRIPT, "f.cnf": "p cnf 1 1\n1 0\n", "course.toml": "version = 1" };

scenario("nothing comes of a form that was cancelled", FILES, async (bench) => {
  const { script, menu, press, labelled, answer, item, hold } = bench;
  const cancel = async (route, submit) => {
    const requests = await hold(route);
    await submit();
    await requests.reached();
    await press("Cancel");
    await script.fill(`# ${route}`);
    await requests.release();
    assert.equal(await script.inputValue(), `# ${route}`);
    assert.equal(await bench.page.locator("dialog, .failure").count(), 0);
  };
  const open = async (name) => {
    await menu("File", "Open");
    await doubleClick(item(name));
  };
  await press("Generate");
  await cancel("maze/generate", () => answer("Generate a maze", "Generate"));
  await cancel("files/read", () => open("a.maze"));
  await open("f.cnf");
  await answer("Unsaved changes", "Discard");
  await cancel("maze/import", () => answer("Import", "Import"));
  await cancel("maze/course", () => open("course.toml"));
  await shows(labelled("Syntax"), "Syntax: promet's own");
});

scenario("what is typed after the question is asked about again", FILES, async (bench) => {
  const { page, script, menu, press, answer, item, read, hold, open } = bench;
  const listing = await hold("files/list");
  await press("Import");
  await script.fill("# late");
  await listing.release();
  await doubleClick(item("f.cnf"));
  await answer("Import", "Import");
  await answer("Unsaved changes", "Cancel");
  assert.equal(await script.inputValue(), "# late");
  await menu("File", "New");
  await answer("Unsaved changes", "Discard");

  await open("a.maze");
  await script.fill("# saved");
  const saving = await hold("files/save");
  await menu("File", "New");
  await answer("Unsaved changes", "Save");
  await script.fill("# later");
  await saving.release();
  await answer("Unsaved changes", "Cancel");
  assert.deepEqual([read("a.maze"), await script.inputValue()], ["# saved", "# later"]);
  assert.equal(await page.title(), "• a.maze – promet");
});

scenario("a slow save never binds the next text to its file", FILES, async (bench) => {
  const { page, script, menu, press, labelled, answer, read, hold, open } = bench;
  const overtake = async (route, name, save) => {
    await script.fill(`# ${name}`);
    const saving = await hold(route);
    await save();
    await menu("File", "New");
    await saving.release();
    await eventually(() => page.title(), "untitled.maze – promet");
    assert.deepEqual([read(name), await script.inputValue()], [`# ${name}`, ""]);
  };
  await open("a.maze");
  await overtake("files/save", "a.maze", () => menu("File", "Save"));
  await overtake("files/save-new", "b.maze", async () => {
    await menu("File", "Save as");
    await labelled("File name").fill("b.maze");
    await answer("Save as", "Save");
    await press("Cancel");
  });
});

scenario("a question does not outlive the script that it was about", {}, async (bench) => {
  const { page, script, press, hold, watch } = bench;
  const drawing = await hold("maze/draw");
  const solves = await watch("maze/solve");
  await script.fill(`${SCRIPT}hack 1`);
  await press("Hack");
  await script.fill(`${SCRIPT}hack 3`);
  await drawing.release();
  await shows(page.getByLabel("Task", { exact: true }), /hack 3/);
  assert.deepEqual(await solves(), []);
});

scenario("Table adds a client once, and keeps the next that is typed", {}, async (bench) => {
  const { menu, labelled, addClient, hold } = bench;
  await menu("Dialogs", "Table");
  const adding = await hold("clients/write");
  await addClient(["Ana", "Sá", "1", "2"]);
  await labelled("Age").press("Enter");
  await labelled("Name").fill("Luis");
  await adding.release();
  await eventually(() => cells(labelled("Clients")), [["Ana", "Sá", "1", "2", "Delete"]]);
  assert.equal(await labelled("Name").inputValue(), "Luis");
});

scenario("a slow Start or Replay ends no game unasked", {}, async (bench) => {
  const { page, tab, press, labelled, answer, hold, watch, storeRuns } = bench;
  storeRuns(2);
  await tab("Minefield");
  await labelled("Player").selectOption("person");
  const starting = await hold("mines/start");
  const starts = await watch("mines/start");
  await labelled("Seed").press("Enter");
  await labelled("Seed").press("Enter");
  await starting.release();
  await shows(page.locator(".message"), "Drive with the arrow keys.");
  assert.equal((await starts()).length, 1);

  const replaying = await hold("mines/replay");
  await press("Replay run 1");
  await press("Right");
  await shows(labelled("Moves"), "1");
  await replaying.release();
  await answer("Unfinished game", "Cancel");
  await page.keyboard.press("ArrowDown");
  await shows(labelled("Moves"), "2");
  assert.ok(await page.locator(".replay").isHidden());
});

scenario("a slow comparison scrolls nobody away from their game", {}, async (bench) => {
  const { page, tab, press, retype, labelled, hold } = bench;
  await tab("Minefield");
  await retype("Fields", "1");
  const comparing = await hold("mines/compare");
  await press("Compare");
  await labelled("Player").selectOption("person");
  await press("Start");
  await shows(page.locator(".message"), "Drive with the arrow keys.");
  await comparing.release();
  await page.locator(".chart").waitFor();
  assert.ok(await isInSight(labelled("Field")));
});

scenario("a solve and its answer last as long as their maze", {}, async (bench) => {
  const { page, script, press, labelled, hold } = bench;
  const vault = await script.inputValue();
  const solving = await hold("maze/solve");
  await press("Hack");
  await solving.reached();
  await script.fill(`${vault}check`);
  await shows(labelled("Task"), /4: check/);
  await solving.release();
  await shows(labelled("Answer"), "flip 2 2 3");
  await script.fill(`${vault}nonsense`);
  await page.locator(".answer-text[inert]").waitFor();

  await script.fill(vault);
  const another = await hold("maze/solve");
  await press("Hack");
  await another.reached();
  await script.fill(SCRIPT);
  await shows(page.locator("footer .notice"), /^The maze has changed/);
  await another.release();
  assert.equal(await labelled("Answer").count(), 0);
});
