//! What a heading may call each field.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// The titles of each field, the surest first, in the form that [`plain`] gives.
const TITLES: [&str; 4] = [
    "first name,firstname,given name,givenname,forename,first,nombre pila,nombre,nombres,nom,name",
    "surname,surnames,last name,lastname,family name,familyname,apellidos,primer apellido,\
     apellido,cognoms,primer cognom,cognom,last",
    "phone,phonenumber,telephone,telefono,telefon,tel,telf,tfno,tlf,mobile,movil,mobil,celular,\
     cell,cellphone",
    "age,edad,edat,anos,anys,years",
];
/// Words that leave a title's meaning as it is. Any other may change it, as in `Company name`,
/// `Last visit` and `Apellido 2`.
const FILLERS: &str = "1,s,and,y,i,of,the,in,de,del,en,client,cliente,customer,contact,contacto,\
                       contacte,number,numero,num,no,n,nº,main,principal,home,casa,fijo,fix,work,\
                       trabajo,feina";

/// What a cell of a heading names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Title {
    pub field: usize,
    /// Of two titles of one field, the lower is the surer.
    pub rank: usize,
}

impl Title {
    /// The words must be a title, or several of one field, as in `Teléfono móvil`.
    pub fn of(plain: &str) -> Option<Title> {
        Title::exactly(plain).or_else(|| {
            let mut titles = plain.split(' ').map(Title::exactly);
            let first = titles.next()??;
            titles.try_fold(first, |title, next| {
                next.filter(|next| next.field == title.field)
                    .map(|next| next.max(title))
            })
        })
    }

    fn exactly(words: &str) -> Option<Title> {
        static KNOWN: LazyLock<HashMap<&str, Title>> = LazyLock::new(|| {
            let of_field = |(titles, field): (&'static str, usize)| {
                let ranked = titles.split(',').zip(0..);
                ranked.map(move |(title, rank)| (title, Title { field, rank }))
            };
            TITLES.into_iter().zip(0..).flat_map(of_field).collect()
        });
        KNOWN.get(words).copied()
    }
}

/// `Nº de teléfono_móvil2 (casa):` becomes `telefono movil 2`.
pub(super) fn plain(cell: &str) -> String {
    static IGNORED: LazyLock<HashSet<&str>> = LazyLock::new(|| FILLERS.split(',').collect());
    let mut spaced = String::new();
    for sign in cell.to_lowercase().chars() {
        match sign {
            'á' | 'à' => spaced.push('a'),
            'é' | 'è' => spaced.push('e'),
            'í' => spaced.push('i'),
            'ó' | 'ò' => spaced.push('o'),
            'ú' => spaced.push('u'),
            'ñ' => spaced.push('n'),
            // An accent that stands after its letter, as macOS may write it.
            '\u{300}'..='\u{36f}' => {}
            '0'..='9' => spaced.extend([' ', sign]),
            _ if sign.is_alphabetic() => spaced.push(sign),
            _ => spaced.push(' '),
        }
    }
    let is_telling = |word: &&str| !IGNORED.contains(word);
    Vec::from_iter(spaced.split_whitespace().filter(is_telling)).join(" ")
}
