use super::*;
use crate::random::Random;

const ANA: [&str; 4] = ["Ana María", "de la Rúa", "+34 600111222", "41"];
const LUIS: [&str; 4] = ["Luis", "Gil", "0600333444", "7"];

/// The clients of a file that must have no problem.
#[track_caller]
fn clients(text: &str) -> Vec<Client> {
    let client = |line: ClientsLine| match line.meaning {
        Meaning::Client(client) => client,
        Meaning::Problem(problem) => panic!("{:?}: {problem}", line.text),
    };
    read(text).1.into_iter().filter_map(client).collect()
}

/// Empty if it has none.
fn problem(line: &ClientsLine) -> &str {
    match &line.meaning {
        Meaning::Problem(problem) => problem,
        Meaning::Client(_) => "",
    }
}

#[test]
fn each_dialect_reads_the_same() {
    for text in [
        "# list\n\"Ana María\" \"de la Rúa\" \"+34 600111222\" 41\n\n \
         Luis\u{a0}Gil \t 0600333444  7 ",
        "Ana María\tde la Rúa\t+34 600111222\t41\nLuis Gil 0600333444 7\t\t\t",
        "Ana María\tde la Rúa\t+34 600111222\t41\nLuis\t\tGil\t\t0600333444\t7",
        "Ana María\t\tde la Rúa\t\t+34 600111222\t41\nLuis\t\tGil\t\t0600333444\t7",
        "Ana María\tde la Rúa\t+34 600111222\t41\nLuis Gil\t\t\t0600333444 7",
        "Ana María;de la Rúa;+34 600111222;41,00\n;;;\nLuis;Gil;0600333444;7;",
        "Ana María, \"de la Rúa\", +34 600111222, 41\nLuis , Gil , 0600333444 , 7.0",
        "Ana María|de la Rúa|+34 600111222|41\nLuis|Gil|0600333444|7",
        "sep=,\n\"Ana\nMaría\",\"de la Rúa\",\"+34 600111222\",41\n\"Luis\",\"Gil\",0600333444,7",
        ",Ana María,de la Rúa,+34 600111222,41\n,Luis,Gil,0600333444,7",
        "Clientes 2025;;;\nNombre;Apellidos;Teléfono;Edad\n\
         Ana María;de la Rúa;+34 600111222;41\nLuis;Gil;0600333444;7",
        "Our clients\nAGE,E-mail,Last name,First name,Phone (home):\n\
         41,a@b.c,de la Rúa,Ana María,+34 600111222\n7,,Gil,Luis,0600333444",
        "Apellido Nombre Móvil Edad\n\"de la Rúa\" \"Ana María\" \"+34 600111222\" 41\n\
         Gil Luis 0600333444 7",
    ] {
        assert_eq!(clients(text), [ANA, LUIS].map(Client::new), "{text}");
    }
}

#[test]
fn a_heading_is_known_however_it_is_worded() {
    let rows = "de la Rúa;Ana María;+34 600111222;41\nGil;Luis;0600333444;7";
    for heading in [
        "Apellidos;Nombre;Teléfono móvil;Años",
        "Primer apellido;Nombre del cliente;Nº de tele\u{301}fono;Edad en años",
        "Client's last name;Client's name;Phone no. 1;Age [years]",
        "Last;First;Tel.;Years",
        "last_name;firstName;cell;AGE",
        "#Apellidos;Nombre;Telf.;Edad",
        "# Apellidos;Nombre;Celular;Edad",
        "# surname name phone age",
        "Last Name First Name Phone Number Age",
        "Apellidos del cliente Nombre de pila Teléfono móvil Edad en años",
        "Apellido(s);Nombre;Tel1;Edad (años)",
    ] {
        let text = format!("{heading}\n{rows}");
        assert_eq!(clients(&text), [ANA, LUIS].map(Client::new), "{text}");
    }
}

#[test]
fn only_a_heading_orders_the_rows_and_only_those_beneath_it() {
    let (ana, luis) = (ANA.join(";"), LUIS.join(";"));
    for text in [
        format!("# Sorted by surname, name, phone, age\n{ana}\n{luis}"),
        format!("# by surname; name; phone; age\n{ana}\n{luis}"),
        format!("# by surname then name phone age\n{ana}\n{luis}"),
        format!("{ana}\nEdad;Tel;Apellido;Nombre\n7;0600333444;Gil;Luis"),
        format!("#;Name;Surname;Phone;Age\n#1;{ana}\n# a, b; c; d; e\n# 2;{luis}"),
        format!("Name;First name;Surname;Phone;Age;1\nA R;{ana};x\nL G;{luis};"),
    ] {
        assert_eq!(clients(&text), [ANA, LUIS].map(Client::new), "{text}");
    }
}

#[test]
fn columns_that_nothing_names_are_neither_read_nor_written() {
    for text in [
        "Ana;Sá;Lugo;600111222;41\nEva;Paz;Jaén;600555666;9\nLuis;;Vigo;600333444;7",
        "Apellidos;Nombre;Contacto;Edad\nGil;Luis;600333444;7",
        "Nombre y apellidos;Teléfono;Edad\nAna María Gil Sá;600111222;41",
        "Nombre y apellidos, Teléfono, Edad\nAna María Gil, 600111222, 41",
        "Name,Phone\nAna Gil,600111222",
        "Nombre\tTeléfono\tEdad\nAna María\t600111222\t41",
        "Nombre;Ciudad;Teléfono;Edad\nAna;Lugo;600111222;41",
        "Name,Surname,Phone,2025\nAna,Gil,600111222,3",
        "Nachname;Vorname;Handy;Alter\nGil;Luis;600333444;7",
        "#Apellidos;Nombre;Contacto;Edad\nGil;Luis;600333444;7",
        "Apellidos Nombre Contacto Edad\nGil Luis 600333444 7",
    ] {
        let (dialect, lines) = read(text);
        let is_misfit = |line| !problem(line).is_empty();
        assert!(lines.iter().all(is_misfit), "{lines:?}");
        let refusal = dialect.write(Client::new(ANA)).unwrap_err();
        assert!(refusal.contains("which column is which"), "{refusal}");
    }
}

#[test]
fn a_faulty_heading_says_why() {
    for (heading, reason) in [
        ("Nombre;Apellido;Contacto;Edad", "column called phone"),
        ("Vorname;Nachname;Handy;Alter", "called name or surname or"),
        ("Company name;Surname;Phone;Age", "column called name;"),
        ("Name;Last visit;Phone;Age", "column called surname"),
        ("Name;Surname;Phone;Years as client", "column called age"),
        ("Nombre y apellidos;Nom;Tel;Edad", "column called surname"),
        (
            "Name;Contact name;Surname;Phone;Age",
            "both `Name` and `Contact name` could be the name",
        ),
        ("Name;Last;Tel (home);Tel (work);Age", "could be the phone"),
        ("Last First Town Tel Age", "whether `Town` is a column"),
    ] {
        let (_, lines) = read(&format!("{heading}\na;b;1;2"));
        let problems = Vec::from_iter(lines.iter().map(problem));
        assert!(problems[0].contains(reason), "{problems:?}");
        assert!(problems[0].ends_with("correct it to read the rows beneath"));
        assert!(problems[1].contains("which column is which"), "{heading}");
    }
}

#[test]
fn a_title_that_only_resembles_a_field_is_another_column() {
    let text = "Nombre de la empresa;Apellido 2;Nombre (cliente);Apellido 1;Teléfono móvil;\
                Teléfono;Años;Edad del cliente\nAcme;Paz;Luis;Gil;699;0600333444;3;7";
    assert_eq!(clients(text), [Client::new(LUIS)]);
}

#[test]
fn a_heading_orders_its_own_rows_however_many_others_follow() {
    let (dialect, lines) = read("Last;First;Tel;Age\nGil;Luis;0600333444;7\na b 1 2\nc d 3 4");
    assert_eq!(lines[1].meaning, Meaning::Client(Some(Client::new(LUIS))));
    assert_eq!(dialect.separator, CellSeparator::Semicolon);
}

#[test]
fn what_the_first_release_read_is_read_with_a_warning_if_it_is_a_guess() {
    let (by_position, split) = ("taken for name, surname", "`Gil` for the surname");
    for (text, warning) in [
        ("Name Surname Fax Age\nLuis Gil 0600333444 7", by_position),
        (
            "Full Name Surname Tel Age\nLuis Gil 0600333444 7",
            by_position,
        ),
        (
            "Nom\tCognom\tFax\tEdat\nLuis\tGil\t0600333444\t7",
            by_position,
        ),
        ("Luis Gil\t0600333444\t7", split),
        ("Luis\tGil 0600333444\t7", split),
        ("Name Surname\tPhone\tAge\nLuis Gil\t0600333444\t7", ""),
        ("Name\tSurname\tPhone Age\nLuis\tGil\t0600333444\t7", ""),
        ("Luis\tGil\t0600333444 7", ""),
        ("#phone\tage\nLuis\tGil\t0600333444\t7", ""),
        ("Name and phone\nLuis Gil 0600333444 7", "found 3 values"),
    ] {
        let (_, lines) = read(text);
        let last = lines.last().unwrap();
        assert_eq!(last.meaning, Meaning::Client(Some(Client::new(LUIS))));
        let said = last.doubt.as_deref().unwrap_or(problem(&lines[0]));
        assert!(said.contains(warning), "{text:?}: {said}");
        assert_eq!(said.is_empty(), warning.is_empty(), "{text:?}: {said}");
    }
}

#[test]
fn separators_and_quotes_inside_a_value_stay() {
    for (text, surname) in [
        ("Ana \"a,b,c,d\" 1 2", "a,b,c,d"),
        ("Ana a,b,c 1 2", "a,b,c"),
        ("Ana O\"Neil 1 2", "O\"Neil"),
        ("Ana;O\"Neil;1;2", "O\"Neil"),
        ("Ana;a, b, c, d;1;2", "a, b, c, d"),
        ("Ana,\"a, \"\"b\"\"\",1,2", "a, \"b\""),
    ] {
        assert_eq!(clients(text), [Client::new(["Ana", surname, "1", "2"])]);
    }
}

#[test]
fn a_last_line_that_does_not_fit_says_why() {
    for (text, reason) in [
        ("Ana 600 30", "found 3 values"),
        ("Ana,600,30", "found 3 values"),
        ("Ana de Sá 600 30", "found 5 values; put a value with"),
        ("Ana de Sá 30", "expected a phone number, found `Sá`"),
        ("Ana Sá 30 600123", "age from 0 to 150, found `600123`"),
        ("Ana Sá 600 151", "expected an age"),
        ("Ana Sá 600 -1", "expected an age"),
        ("Ana;Sá;600;41,5", "expected an age"),
        ("\"Ana Sá 600 30", "not closed"),
        ("Ana;\"Sá;600;30", "not closed"),
        ("\"Ana\"Sá 600 30", "after a closing quote"),
        ("\"\" Sá 600 30", "the name is empty"),
        ("Sá, Ana 600 30", "only some of the values"),
        ("Ana María\t\t600111222\t41", "the surname is empty"),
        ("\tde la\t600111222\t41", "the name is empty"),
        ("Ana\t\t600111222\t41\t5", "an empty cell"),
        ("a\tb\t1\t2\t\nAna\tSá\t\t41\t5", "an empty cell"),
        ("a;b;1;2\nAna María;Gil Sá;600 30", "found 3 values"),
        ("a,b,1,2\nAna,Sá,600,30,Lugo", "5 values; name every column"),
        ("Ana;Sá;3,46E+10;30", "shortened the phone to `3,46E+10`"),
        ("name,surname,phone,age,town\nAna,Sá,600", "heading's 5"),
        ("name,surname,phone,age,sons\nAna,Sá,41,2", "heading's 5"),
        ("a\tb\t1\t2\nAna María\t600111222\t41", "found 3 values"),
        ("a\tb\t1\t2\nAna\tSá\t600 111", "found 3 values"),
        ("Nombre y apellidos\tTel\tEdad\na b c\t1\t2", "5 values"),
        ("Ana\t+34 600111222\t41", "found 3 values"),
        ("Client Name Surname Tel Age\nAna María Gil 1 2", "5 values"),
        ("Full Name Surname Tel Age\nAna María Gil 1 2", "5 values"),
        ("Last;First;Tel;Age\na;b;1;2\nc d 1 2", "another separator"),
        ("Last;First;Tel;Age\na;b;1;2\nThe end", "found 2 values"),
        ("a;b;1;2\nLast;First;Fax;Age\nb;a;1;2", "which column is"),
        ("Last\tFirst\tTel\tAge\nb a\t\t\t600111 2", "is empty"),
        ("#1 fan;Sá;600111222;41", "it starts with `#`"),
        ("a;b;1;2\n# Ana;Sá;600111222;41", "it starts with `#`"),
        ("a;b;1;2\n#N/A;#N/A;#N/A;#N/A", "it starts with `#`"),
    ] {
        let last = read(text).1.pop().unwrap();
        assert!(problem(&last).contains(reason), "{text:?}: {last:?}");
    }
}

#[test]
fn an_open_quote_costs_only_its_own_line() {
    let (_, lines) = read("\"Ana;Sá;1;2\nLuis;Gil;0600333444;7");
    assert_eq!(lines[1].meaning, Meaning::Client(Some(Client::new(LUIS))));
}

#[test]
fn a_new_client_is_written_as_the_file_has_them() {
    for (file, added) in [
        ("", "\"Ana María\" \"de la Rúa\" \"+34 600111222\" 41"),
        ("a\tb\t1\t2", "Ana María\tde la Rúa\t+34 600111222\t41"),
        ("a b c d;1;2", "Ana María;de la Rúa;+34 600111222;41"),
        ("a\t1\t2", "Ana María\tde la Rúa\t+34 600111222\t41"),
        (
            "a b 1 2,00\nc;1\nd;2",
            "\"Ana María\" \"de la Rúa\" \"+34 600111222\" 41",
        ),
        (";a;b;1;2", ";Ana María;de la Rúa;+34 600111222;41"),
        (
            "edad,nombre,dni,apellidos,tel.",
            "41,Ana María,,de la Rúa,+34 600111222",
        ),
    ] {
        assert_eq!(read(file).0.write(Client::new(ANA)).unwrap().text, added);
    }
}

#[test]
fn what_would_harm_a_file_is_not_written() {
    let (dialect, _) = read("a,b,1,2");
    for (values, reason) in [
        (["a\nb", "c", "1", "2"], "the name holds a control"),
        (["a", "=A1", "1", "2"], "the surname for a formula"),
        (["a", "b", "+SUM(1)", "2"], "the phone for a formula"),
        (["a", "b", "+34-600-111", "2"], "only digits and spaces"),
    ] {
        let refusal = dialect.write(Client::new(values)).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn any_client_survives_a_round_trip_in_any_dialect() {
    let mut random = Random::new(1);
    let signs = [' ', '"', '#', '\\', 'é', '\u{a0}', '\'', ',', ';', '|'];
    for file in ["", "a\tb\t1\t2\n", "a;b;1;2\n", "a,b,1,2\n", "a|b|1|2\n"] {
        let (dialect, _) = read(file);
        for _ in 0..300 {
            let mut value = || {
                let length = random.below(6);
                let mut letters: Vec<char> = (0..length)
                    .map(|_| signs[random.below(signs.len())])
                    .collect();
                letters.insert(random.below(length + 1), '1');
                String::from_iter(letters).trim().to_owned()
            };
            let client = Client::new([&value(), &value(), &value(), "42"]);
            let added = dialect.write(client.clone()).unwrap().text;
            assert_eq!(clients(&format!("{file}{added}")).pop(), Some(client));
        }
    }
}
