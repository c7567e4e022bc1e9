//! Lists of rays, as people type them and as spreadsheets save them.

use kerf::files::quote;
use kerf::glam::DVec3;
use kerf::pick::Ray;

type Result<T> = std::result::Result<T, String>;

/// Splitting a line takes many times its size.
const MAX_LINE_BYTES: usize = 1 << 20;
const COLUMNS: [&str; 6] = ["ox", "oy", "oz", "dx", "dy", "dz"];

/// Reads an origin and a direction from each line. Blank lines, `#` comments and titles above the
/// first ray are passed over. Under a header the six may come in any order, and among others.
pub fn parse(text: &str) -> Result<Vec<Ray>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{FEFF}', "");
    let lines = || (1..).zip(text.split_inclusive('\n'));
    if let Some((number, _)) = lines().find(|(_, line)| line.len() > MAX_LINE_BYTES) {
        return Err(format!("line {number} is longer than 1 MiB"));
    }
    let (mut start, mut title) = (0, None);
    for (number, line) in lines() {
        match classify(line).map_err(|why| format!("line {number}: {why}"))? {
            Line::Blank => {}
            Line::Title => title = title.or(Some((number, line.trim()))),
            Line::Header(table) => return table.read(&text[start + line.len()..], number),
            Line::Ray(table) => return table.read(&text[start..], number - 1),
        }
        start += line.len();
    }
    title.map_or(Ok(Vec::new()), |(number, line)| {
        Err(format!("line {number}: {} is not a ray of six numbers", quote(line)))
    })
}

enum Line {
    Blank,
    Title,
    Header(Table),
    Ray(Table),
}

struct Table {
    /// `None` for spaces.
    delimiter: Option<u8>,
    /// The place of each of the six numbers, and how many columns there are.
    header: Option<([usize; 6], usize)>,
}

/// Tells what a line is that has no ray above it.
fn classify(line: &str) -> Result<Line> {
    let is_comment = line.trim_start().starts_with('#');
    let whole = line;
    // NumPy writes its header as a comment.
    let line = line.trim_start().strip_prefix("# ").unwrap_or(line);
    let text = if is_comment { line } else { without_comment(line) };
    let split = |delimiter| {
        let record = reader(text, delimiter).into_records().next()?.ok()?;
        let cells: Vec<_> = record.iter().map(str::to_owned).collect();
        (cells.len() >= 6).then_some((Some(delimiter), cells))
    };
    let spaced = || (None, words(text).into_iter().map(Into::into).collect());
    let (delimiter, cells) = b";\t,|".iter().copied().find_map(split).unwrap_or_else(spaced);
    let places = named_places(cells.iter().map(String::as_str));
    if let [Some(a), Some(b), Some(c), Some(d), Some(e), Some(f)] = places {
        return Ok(Line::Header(Table {
            delimiter,
            header: Some(([a, b, c, d, e, f], cells.len())),
        }));
    }
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    let numeric = cells.iter().filter(|cell| cell.contains(|c: char| c.is_ascii_digit())).count();
    let numbers = cells.iter().filter(|cell| to_number(cell).is_ok()).count();
    let is_header =
        places.iter().flatten().count() > 1 || delimiter.is_some() && filled >= 6 && numeric == 0;
    if is_comment || filled == 0 {
        Table { delimiter, header: None }.check_comment(whole)?;
        Ok(Line::Blank)
    } else if is_header && numbers == 0 {
        let missing = COLUMNS.iter().zip(places).filter(|it| it.1.is_none()).map(|it| *it.0);
        let (header, missing) = (quote(text.trim()), missing.collect::<Vec<_>>().join(", "));
        Err(format!(
            "the header {header} does not name {missing}; a ray is an origin and a direction"
        ))
    } else if numeric >= 4 || numbers == filled {
        // A first ray with a slip in it must not pass for a title.
        Ok(Line::Ray(Table { delimiter, header: None }))
    } else {
        Ok(Line::Title)
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.from_reader(text.as_bytes())
}

/// A comment starts a line, or follows a space.
fn without_comment(line: &str) -> &str {
    let starts_one = |&at: &usize| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    &line[..line.match_indices('#').map(|it| it.0).find(starts_one).unwrap_or(line.len())]
}

/// Splits at spaces, and unless that gives six, also at the other separators.
fn words(line: &str) -> Vec<&str> {
    let by = |others: &'static str| {
        let words = line.split(move |c: char| c.is_whitespace() || others.contains(c));
        words.map(|word| word.trim_end_matches([',', ';'])).filter(|word| !word.is_empty())
    };
    ["", ";|", ",;|"]
        .into_iter()
        .find(|others| by(others).count() >= 6)
        .map_or(by(",;|"), by)
        .collect()
}

/// Finds names such as `ox`, `origin_x`, `Dir Y` and `direction.z`.
fn named_places<'a>(cells: impl Iterator<Item = &'a str>) -> [Option<usize>; 6] {
    const ORIGINS: [&str; 9] = ["", "o", "orig", "origin", "p", "pos", "position", "start", "from"];
    let (mut places, mut plain) = ([None; 6], [None; 3]);
    for (place, cell) in cells.enumerate().filter(|it| !it.1.contains('=')) {
        let without_unit = cell.split(['(', '[']).next().unwrap_or_default();
        let mut name: String = without_unit.chars().filter(char::is_ascii_alphabetic).collect();
        name.make_ascii_lowercase();
        let Some(axis) = name.pop().and_then(|last| "xyz".find(last)) else { continue };
        match name.strip_prefix("ray").unwrap_or(&name) {
            "" => plain[axis].get_or_insert(place),
            "d" | "dir" | "direction" => places[3 + axis].get_or_insert(place),
            name if ORIGINS.contains(&name) => places[axis].get_or_insert(place),
            _ => continue,
        };
    }
    // A bare `x` is the origin's only if no other column is.
    places.iter_mut().zip(plain).for_each(|(place, plain)| *place = place.or(plain));
    places
}

impl Table {
    /// So many lines came before `text`.
    fn read(&self, text: &str, before: usize) -> Result<Vec<Ray>> {
        for (number, line) in (before + 1..).zip(text.lines()) {
            self.check_comment(line).map_err(|why| format!("line {number}: {why}"))?;
        }
        let mut rays = Vec::new();
        let mut add = |number: usize, cells: &[&str]| {
            let ray = self.ray(cells).map_err(|why| format!("line {}: {why}", before + number))?;
            rays.extend(ray);
            Ok::<(), String>(())
        };
        let Some(delimiter) = self.delimiter else {
            (1..)
                .zip(text.lines())
                .try_for_each(|(at, line)| add(at, &words(without_comment(line))))?;
            return Ok(rays);
        };
        // A quote in a comment must not open a cell.
        let kept = |line| if str::trim_start(line).starts_with('#') { "\n" } else { line };
        let text: String = text.split_inclusive('\n').map(kept).collect();
        for record in reader(&text, delimiter).records() {
            let record = record.map_err(|error| error.to_string())?;
            let (first, byte) = record.position().map_or((0, 0), |at| (at.line(), at.byte()));
            let blank = text[byte as usize..].bytes().take_while(|&it| it == b'\n').count();
            let (mut cells, joined);
            cells = record.iter().collect::<Vec<_>>();
            let wanted = self.header.map_or(6, |it| it.1);
            if cells.len() > wanted {
                let end = cells.iter().position(|cell| without_comment(cell) != *cell);
                cells.truncate(end.map_or(usize::MAX, |at| at + 1));
            }
            for (at, cell) in cells.iter_mut().enumerate() {
                // A value is never a comment as a whole.
                if at >= wanted || !cell.starts_with('#') {
                    *cell = without_comment(cell).trim_end();
                }
            }
            while cells.len() > wanted && cells.last() == Some(&"") {
                cells.pop();
            }
            if self.header.is_none() {
                let empty = cells.iter().take_while(|cell| cell.is_empty()).count();
                cells.drain(..empty.min(cells.len().saturating_sub(6)));
                // A line may have other separators than the first, and tabs may only line it up.
                if cells.len() != 6 && (delimiter == b'\t' || !cells.contains(&"")) {
                    joined = cells.join(&char::from(delimiter).to_string());
                    cells = words(&joined);
                }
            }
            add(first as usize + blank, &cells)?;
        }
        Ok(rays)
    }

    /// Refuses a row that only looks like a comment, because its first cell starts with `#`.
    fn check_comment(&self, line: &str) -> Result<()> {
        let line = line.trim_start();
        if line.strip_prefix('#').is_none_or(|rest| rest.starts_with(char::is_whitespace)) {
            return Ok(());
        }
        let places = self.header.map_or([0, 1, 2, 3, 4, 5], |it| it.0);
        let is_row = |cells: &[&str]| {
            let is_value =
                |cell: &&&str| cell.starts_with('#') || to_number(without_comment(cell)).is_ok();
            // A row may have another slip or two, but a comment is mostly words.
            places.iter().all(|&place| place < cells.len())
                && places.iter().filter_map(|&place| cells.get(place)).filter(is_value).count() >= 4
        };
        let record = self.delimiter.and_then(|it| reader(line, it).into_records().next()?.ok());
        let cells = Vec::from_iter(record.iter().flatten());
        match [cells, words(line)].into_iter().find(|cells| is_row(cells)) {
            Some(cells) => Err(format!(
                "a row of a ray starts with {}; to make it a comment, put a space after the #",
                quote(cells[0])
            )),
            None => Ok(()),
        }
    }

    fn ray(&self, cells: &[&str]) -> Result<Option<Ray>> {
        let (places, count) = self.header.unwrap_or(([0, 1, 2, 3, 4, 5], 6));
        // Files that were joined repeat their header.
        let is_header = || named_places(cells.iter().copied()) == places.map(Some);
        if cells.iter().all(|cell| cell.is_empty()) || is_header() {
            return Ok(None);
        }
        // A spreadsheet leaves out the empty cells that end a row.
        let found = cells.len();
        if found > count
            || places.iter().any(|&place| place >= found)
            || found < count && self.delimiter.is_none()
        {
            return Err(format!(
                "{count} values are needed, not {found}; a ray is an origin and a direction"
            ));
        }
        let mut numbers = [0.0; 6];
        for (number, place) in numbers.iter_mut().zip(places) {
            *number = to_number(cells[place])?;
        }
        let ray = Ray::new(DVec3::from_slice(&numbers), DVec3::from_slice(&numbers[3..]));
        ray.map(Some).map_err(|error| error.to_string())
    }
}

/// A comma that the separators left in a cell is a decimal one, unless it could mark thousands.
fn to_number(cell: &str) -> Result<f64> {
    // A vector's brackets go. Round ones about one number may mean that it is negative.
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || "\"'[]".contains(c));
    let cell = if cell.contains('(') && cell.contains(')') {
        cell
    } else {
        cell.trim_matches(['(', ')', ' '])
    };
    if let Some((whole, rest)) = cell.split_once(',') {
        let digits = whole.trim_start_matches(['-', '+', '\u{2212}']);
        if (1..=3).contains(&digits.len()) && !digits.starts_with('0') && rest.len() == 3 {
            return Err(format!(
                "the comma in {} may mark decimals or thousands; use a decimal point",
                quote(cell)
            ));
        }
    }
    let plain = cell.replace(',', ".").replace('\u{2212}', "-");
    plain.parse().map_err(|_| format!("{} is not a number", quote(cell)))
}
