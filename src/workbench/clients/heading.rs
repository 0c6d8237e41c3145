//! A row that names the columns.

use super::cells::{CellSeparator, filled};
use super::client::FIELDS;

/// What a heading may call each field, the surest title first, in the form that [`plain`] gives.
const TITLES: [&str; 4] = [
    "first name,firstname,given name,givenname,forename,nombre,nombres,nom,name,first",
    "surname,surnames,last name,lastname,family name,familyname,apellidos,primer apellido,\
     apellido,cognoms,primer cognom,cognom,last",
    "phone,phone number,phonenumber,telephone,telefono,telefon,tel,telf,tfno,tlf,mobile,movil,\
     mobil,celular,cell,cellphone",
    "age,edad,edat,anos,anys,years",
];
/// Words that join two titles, and name no column.
const CONJUNCTIONS: [&str; 3] = ["and", "y", "i"];

#[derive(Debug)]
pub(super) struct Heading {
    /// Where the name, the surname, the phone and the age stand, from 0.
    pub places: [usize; 4],
    pub width: usize,
    /// Whether it names other columns too.
    pub has_others: bool,
    /// Whether each of the four cells is just a title, with no word more.
    pub is_bare: bool,
}

impl Heading {
    /// The heading that these cells are, if they name all four fields.
    pub fn of(cells: &[String], separator: CellSeparator) -> Option<Heading> {
        // This spares most rows the comparison of their words.
        if cells.iter().filter(|cell| has_letter(cell)).count() < FIELDS.len() {
            return None;
        }
        let titles = titles(cells, separator);
        place_of(TITLES[3], &titles, &[])?;
        let [name, surname, phone, age] = places(&titles);
        let places = [name?, surname?, phone?, age?];
        Some(Heading {
            places,
            width: titles.len(),
            has_others: filled(cells).len() + titles.len() - cells.len() > FIELDS.len(),
            is_bare: places.iter().all(|&place| is_title(&titles[place])),
        })
    }

    pub fn has_usual_order(&self) -> bool {
        self.places.is_sorted()
    }
}

/// Why cells that are no client, and seem meant for a heading, are not one.
pub(super) fn shortcoming(cells: &[String], separator: CellSeparator) -> Option<String> {
    let filled = filled(cells);
    if !filled.iter().all(|&place| has_letter(&cells[place])) {
        return None;
    }
    let found = FIELDS.into_iter().zip(places(&titles(cells, separator)));
    let missing = found.filter_map(|(field, place)| place.is_none().then_some(field));
    let missing: Vec<&str> = missing.collect();
    let has_digit = |cell: &String| cell.contains(|c: char| c.is_ascii_digit());
    let is_row_of_words = separator != CellSeparator::Space
        && filled.len() >= FIELDS.len()
        && !cells.iter().any(has_digit);
    let seems_heading = !missing.is_empty() && (missing.len() <= 2 || is_row_of_words);
    let missing = missing.join(" or ");
    seems_heading
        .then(|| format!("this seems a heading, but it has no separate column called {missing}"))
}

/// Whether the cells fall short of a heading, and yet show that the order is not the usual one.
pub(super) fn is_astray(cells: &[String], separator: CellSeparator) -> bool {
    let first = filled(cells).first().copied().unwrap_or_default();
    let mut usual = (first..).zip(places(&titles(cells, separator)));
    shortcoming(cells, separator).is_some()
        && usual.any(|(usual, place)| place.is_some_and(|place| place != usual))
}

fn has_letter(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}

/// The cells in plain form. Where spaces separate them, `First` and `Name` are one.
fn titles(cells: &[String], separator: CellSeparator) -> Vec<String> {
    let is_words = separator == CellSeparator::Space;
    let mut titles: Vec<String> = Vec::new();
    for title in cells.iter().map(|cell| plain(cell)) {
        match titles.last_mut().filter(|_| is_words) {
            Some(last) if is_title(&format!("{last} {title}")) => *last = format!("{last} {title}"),
            Some(last) if CONJUNCTIONS.contains(&title.as_str()) && is_title(last) => {}
            _ => titles.push(title),
        }
    }
    titles
}

fn is_title(words: &str) -> bool {
    let mut known = TITLES.iter().flat_map(|titles| titles.split(','));
    known.any(|title| title == words)
}

/// Where each field's title stands.
fn places(titles: &[String]) -> [Option<usize>; 4] {
    let mut places = [None; 4];
    // The name comes last, since `Client's last name` holds its title too.
    for field in (0..FIELDS.len()).rev() {
        places[field] = place_of(TITLES[field], titles, &places);
    }
    places
}

/// The first of `titles` that is one of `known`, or else that has one among its words.
fn place_of(known: &str, titles: &[String], taken: &[Option<usize>]) -> Option<usize> {
    let find = |fits: fn(&str, &str) -> bool| {
        known.split(',').find_map(|known| {
            let mut free = (0..titles.len()).filter(|&place| !taken.contains(&Some(place)));
            free.find(|&place| fits(&titles[place], known))
        })
    };
    find(|title, known| title == known).or_else(|| find(has_words))
}

fn has_words(title: &str, words: &str) -> bool {
    title.contains(words) && format!(" {title} ").contains(&format!(" {words} "))
}

/// `Teléfono_móvil 2 (casa):` becomes `telefono movil`.
fn plain(title: &str) -> String {
    let title = title.split('(').next().unwrap_or_default().to_lowercase();
    let letters = title.chars().filter_map(|c| match c {
        'á' | 'à' => Some('a'),
        'é' | 'è' => Some('e'),
        'í' => Some('i'),
        'ó' | 'ò' => Some('o'),
        'ú' => Some('u'),
        'ñ' => Some('n'),
        // An accent that stands after its letter, as macOS may write it.
        '\u{300}'..='\u{36f}' => None,
        _ if c.is_alphabetic() => Some(c),
        _ => Some(' '),
    });
    let letters: String = letters.collect();
    Vec::from_iter(letters.split_whitespace()).join(" ")
}
