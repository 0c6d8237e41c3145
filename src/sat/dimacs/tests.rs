use super::read;

fn clean(text: &[u8]) -> Result<String, String> {
    let formula = read(text, i32::MAX as u32).map_err(|error| error.to_string())?;
    let mut written = Vec::new();
    formula.write_dimacs(&mut written).unwrap();
    Ok(String::from_utf8(written).unwrap())
}

#[test]
fn files_as_tools_write_them_read_as_clean_ones() {
    let expected = "p cnf 9 3\n1 -2 0\n0\n3 -3 2 0\n";
    let files: [&[u8]; 8] = [
        expected.as_bytes(),
        b"c 1 0\ncomment\np cnf 9 3\nc\n1\nc p cnf 1 1\n-2 0 c 4 0\n0\n3 -3 2 0\nc end",
        b"p  cnf  9  3 \n 1 -2 0 0 3\n-3\n2\n0",
        b"p cnf 9 3\n1 -2 0\n0\n3 -3 2 0\n%\n0\n\n",
        b"\xef\xbb\xbfc pr\xe1ctica\r\nP CNF 9 3\r\n1\t-2 0\r\n0\r\n3 -3 2 0\r\n",
        b"p cnf 9 3\r1 -2 0\r0\r3 -3 2 0\r%",
        b"p cnf 9 3\n1 1 -2 1 0\n0\n3 -3 3 2 -3 0\n",
        b"p cnf 9 3\n1 -2 0 0 3 -3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 2 0\n",
    ];
    for file in files {
        assert_eq!(clean(file).as_deref(), Ok(expected), "{file:?}");
    }
}

#[test]
fn a_declared_count_takes_no_memory() {
    let text = "p cnf 2147483647 1\n-2147483647 0\n";
    assert_eq!(clean(text.as_bytes()).as_deref(), Ok(text));
}

#[test]
fn faults_are_located() {
    for (text, fault) in [
        ("", "1:1: expected the header `p cnf VARIABLES CLAUSES`"),
        ("c\n1 2 0", "2:1: expected the header"),
        ("p wcnf 2 1", "1:3: expected `cnf` after `p`, found `wcnf`"),
        ("p cnf 2\n1 2 0", "1:8: expected the number of clauses"),
        (
            "p cnf 2147483648 0",
            "1:7: expected the number of variables",
        ),
        ("p cnf 2 1\n1 -3 0", "2:3: expected a literal of the 2 var"),
        ("p cnf 2 1\n1 x 0", "2:3: expected a literal, or the 0"),
        ("p cnf 2 1\n1 2\n", "2:4: expected the 0 that ends this"),
        ("p cnf 2 1\n1 0\n2 0", "3:1: expected the 1 clause that the"),
        ("p cnf 2 1\n1 0\n0", "3:1: expected the 1 clause that the"),
        ("p cnf 2 2\n1 0\n%\n0", "3:1: expected the 2 clauses that"),
        ("p cnf 2 4000000000\n1 0\n", "2:4: expected the 4000000000"),
        ("p cnf 2 1\n1 0\n%\n2 0", "4:1: expected nothing after the"),
        ("p cnf 2 1\np cnf 2 1", "2:1: expected a literal, or the 0"),
    ] {
        let error = clean(text.as_bytes()).unwrap_err();
        assert!(error.starts_with(fault), "{text:?}: {error}");
    }
}

#[test]
fn another_kind_of_file_is_named() {
    for (file, kind) in [
        (&b"\x1f\x8b\x08\0"[..], "a gzip file"),
        (b"\xfd7zXZ\0", "an xz file"),
        (b"BZh91AY", "a bzip2 file"),
        (b"c MaxSAT\nh 1 0", "WCNF"),
        (b"* #variable= 1", "OPB"),
    ] {
        let error = clean(file).unwrap_err();
        assert!(error.contains(kind), "{error}");
    }
}
