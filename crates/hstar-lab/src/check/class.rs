//! A class's answers, as a table with a row for each student.

use hstar::text::read_cells;
use hstar::words::listed;

use crate::request::Fault;

/// A row of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    /// As the table has it, or else the line.
    pub name: String,
    /// The order of expansion.
    pub answer: String,
}

const ANSWER_WORDS: [&str; 6] = ["answer", "answers", "order", "expansion", "expanded", "response"];
pub const NAME_WORDS: [&str; 6] = ["name", "student", "surname", "id", "email", "user"];

/// Whether a quiz form has put it beside a question, as `Points - Q1` or `Q1 [Score]`.
fn is_of_form(heading: &str) -> bool {
    ["points", "feedback", "score"]
        .iter()
        .any(|word| heading.starts_with(word) || heading.ends_with(&format!("[{word}]")))
}

/// In lower case. There are none for a form's own column.
pub fn words_of(heading: &str) -> Vec<String> {
    let heading = heading.to_lowercase().replace("a*", " astar ");
    let words = heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty() && !is_of_form(&heading));
    words.map(str::to_owned).collect()
}

/// The columns whose heading has one of these words.
pub fn headed(header: &[String], words: &[&str]) -> Vec<usize> {
    let has_word = |heading: &str| words_of(heading).iter().any(|own| words.contains(&own.as_str()));
    (0..header.len()).filter(|&column| has_word(&header[column])).collect()
}

/// Each row has a name and then the answer, in one cell or in many; or the answer alone, if it begins with `start`.
/// A header can name other columns.
pub fn read_class(bytes: &[u8], start: &str) -> Result<Vec<Student>, Fault> {
    let mut rows = read_cells(bytes)?;
    let is_answer = |cell: &str| super::answer::begins_with(cell, start);
    rows.retain(|(_, cells)| !cells[0].starts_with("```"));
    // Above the answers may stand a title, and then the header.
    let above = rows.iter().take_while(|(_, cells)| !cells.iter().any(|cell| is_answer(cell))).count();
    let fitness = |at: usize| rows.get(at).map_or(0, |row| headed(&row.1, &[ANSWER_WORDS, NAME_WORDS].concat()).len());
    // "Student 1" is no heading, even if that student has no answer.
    let is_numbered = |at: usize| rows[at].1[0].contains(|c: char| c.is_ascii_digit()) && fitness(at) == 1;
    let is_header = |&at: &usize| fitness(at) > fitness(at + 1).max(usize::from(at > 0)) && !is_numbered(at);
    let header = (0..above).find(is_header);
    let header = header.and_then(|at| rows.drain(..=at).next_back());
    let columns = header.map(|(line, header)| {
        let answers = headed(&header, &ANSWER_WORDS);
        let varies = |&column: &usize| rows.iter().any(|row| row.1.get(column) != rows[0].1.get(column));
        if headed(&header, &["sheet"]).iter().filter(|column| !answers.contains(column)).any(varies) {
            return Err(Fault::new("the students have different sheets; `mark` holds each against their own").at(line));
        }
        let mut names = headed(&header, &NAME_WORDS);
        names.retain(|column| !answers.contains(column));
        let after_names = names.last().map_or(0, |last| last + 1);
        match answers[..] {
            [] => Ok((names, after_names..usize::MAX)),
            // An answer that has bare commas runs on into further cells.
            [last] if header[last + 1..].iter().all(String::is_empty) => Ok((names, last..usize::MAX)),
            [column] => Ok((names, column..column + 1)),
            _ => {
                let headings = listed(answers.iter().map(|&column| &header[column]));
                Err(Fault::new(format!("one column of answers is wanted, and here are {headings}")).at(line))
            }
        }
    });
    let lacks_name = |cells: &[String]| is_answer(&cells[0]) && !cells.get(1).is_some_and(|cell| is_answer(cell));
    let is_unnamed = rows.iter().filter(|(_, cells)| lacks_name(cells)).count() * 2 > rows.len();
    let usual = if is_unnamed { (Vec::new(), 0..usize::MAX) } else { (vec![0], 1..usize::MAX) };
    let (names, answers) = columns.transpose()?.unwrap_or(usual);
    if rows.is_empty() {
        return Err("there is no answer in it".into());
    }
    let student = |(line, cells): (usize, Vec<String>)| {
        let joined = |wanted: &dyn Fn(usize) -> bool| {
            let own = cells.iter().enumerate().filter(|(column, cell)| wanted(*column) && !cell.is_empty());
            Vec::from_iter(own.map(|(_, cell)| cell.as_str())).join(" ")
        };
        let name = Some(joined(&|column| names.contains(&column))).filter(|name| !name.is_empty());
        Student {
            name: name.unwrap_or_else(|| format!("line {line}")),
            answer: joined(&|column| answers.contains(&column)),
        }
    };
    Ok(rows.into_iter().map(student).collect())
}

#[test]
fn a_class_is_read_as_people_save_it() {
    let read = |text: &str| {
        let students = read_class(text.as_bytes(), "S").map_err(|fault| fault.text)?;
        Ok::<_, String>(Vec::from_iter(students.iter().map(|own| format!("{}: {}", own.name, own.answer))))
    };
    let tables = [
        "Sam,S A\nBo,S B",
        "\u{feff}name;answer\r\nSam;S A\r\n\r\nBo;S B\r\n",
        "Student,Order of expansion\nSam,S,A\nBo,S,B",
        "Time,Your name,Your answer,Remark\n9:00,Sam,S A,easy\n9:01,Bo,S B,",
        "student\tfirst\tsecond\nSam\tS\tA\nBo\tS\tB",
        "Sam S A\nBo S B",
        "Name,Student answer\nSam,S A\nBo,S B",
        "```csv\nAnswers of week 3,\n,\nname,answer\nSam,S A\nBo,S B\n```",
    ];
    tables.into_iter().for_each(|text| assert_eq!(read(text).unwrap(), ["Sam: S A", "Bo: S B"], "{text}"));
    assert_eq!(read("S A\nA S\ns b").unwrap(), ["line 1: S A", "line 2: A S", "line 3: s b"]);
    assert_eq!(read("Student 1,\nStudent 2,S A").unwrap(), ["Student 1: ", "Student 2: S A"]);
    assert_eq!(read("Student 1,A\nBo,S A").unwrap(), ["Student 1: A", "Bo: S A"]);
    assert_eq!(read("SMITH,S A\nSUZUKI,S B").unwrap(), ["SMITH: S A", "SUZUKI: S B"]);
    assert!(read("name,answer 1,answer 2\nBo,S,S").unwrap_err().contains("one column"));
    assert_eq!(read("Name,Order,Points - Order,Feedback - Order\nBo,S A,1,good").unwrap(), ["Bo: S A"]);
    assert_eq!(read("Name,Answer (5 points),Comment\nBo,S A,easy").unwrap(), ["Bo: S A"]);
    assert!(read("name,sheet,answer\nSam,1,S A\nBo,2,S B").unwrap_err().contains("different sheets"));
    assert!(read("name,answer\n").unwrap_err().contains("no answer"));
}
