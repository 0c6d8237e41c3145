//! The pages, built into the binary.

macro_rules! pages {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("pages/", $name)))),*] };
}

const PAGES: &[(&str, &str)] = &pages![
    "icon.svg",
    "index.html",
    "main.js",
    "menu.js",
    "tabs.js",
    "files/browser.js",
    "files/choose.js",
    "files/clients.js",
    "files/document.js",
    "files/grid.js",
    "files/misfits.js",
    "files/order.js",
    "files/table.js",
    "files/tree.js",
    "maze/analysis.js",
    "maze/answer.js",
    "maze/course.js",
    "maze/downloads.js",
    "maze/editor.js",
    "maze/help.js",
    "maze/import.js",
    "maze/judge.js",
    "maze/models.js",
    "maze/picture.js",
    "maze/questions.js",
    "maze/starters.js",
    "maze/view.js",
    "maze/viewport.js",
    "mines/board.js",
    "mines/chart.js",
    "mines/history.js",
    "mines/scoreboard.js",
    "mines/setup.js",
    "mines/view.js",
    "queens/board.js",
    "queens/view.js",
    "shared/action.js",
    "shared/api.js",
    "shared/dialog.js",
    "shared/dom.js",
    "shared/download.js",
    "shared/failure.js",
    "shared/icons.js",
    "shared/job.js",
    "shared/keys.js",
    "shared/status.js",
    "shared/work.js",
    "styles/base.css",
    "styles/boards.css",
    "styles/chart.css",
    "styles/dialogs.css",
    "styles/drawing.css",
    "styles/maze.css",
    "styles/shell.css",
];

/// The content type and the text of the page at `path`.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = match path.strip_prefix('/')? {
        "" => "index.html",
        "index.html" => return None,
        name => name,
    };
    let &(name, text) = PAGES.iter().find(|(name, _)| *name == wanted)?;
    let content_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((content_type, text))
}
