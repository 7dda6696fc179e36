//! Which column holds what.

use strum::IntoEnumIterator;

use super::row::{Row, heading_key};
use super::{ReadError, ReadOptions};

/// Something that a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
pub(crate) enum Field {
    #[strum(to_string = "name")]
    Name,
    #[strum(to_string = "first name")]
    FirstName,
    #[strum(to_string = "last name")]
    LastName,
    #[strum(to_string = "ID")]
    Id,
    #[strum(to_string = "user name")]
    UserName,
    #[strum(to_string = "email")]
    Email,
    #[strum(to_string = "section")]
    Section,
}

impl Field {
    pub(super) fn flag(self) -> &'static str {
        match self {
            Self::Name => "--name-column",
            Self::FirstName => "--first-name-column",
            Self::LastName => "--last-name-column",
            Self::Id => "--id-column",
            Self::UserName => "--user-column",
            Self::Email => "--email-column",
            Self::Section => "--section-column",
        }
    }

    pub(super) fn is_part_of_a_name(self) -> bool {
        matches!(self, Self::Name | Self::FirstName | Self::LastName)
    }

    pub(super) fn is_usually_headed(self, text: &str) -> bool {
        let key = heading_key(text);
        self.usual_headings().iter().any(|group| is_in_group(&key, group))
    }

    /// The heading that the teacher gave with this field's flag.
    pub(super) fn chosen(self, options: &ReadOptions) -> Option<&str> {
        match self {
            Self::Name => options.name_column.as_deref(),
            Self::FirstName => options.first_name_column.as_deref(),
            Self::LastName => options.last_name_column.as_deref(),
            Self::Id => options.id_column.as_deref(),
            Self::UserName => options.user_column.as_deref(),
            Self::Email => options.email_column.as_deref(),
            Self::Section => options.section_column.as_deref(),
        }
    }

    /// The usual headings, as `heading_key` writes them, in groups with the surest group first.
    /// `No.` and `Number` are left out on purpose: they often just count the rows.
    fn usual_headings(self) -> &'static [&'static str] {
        match self {
            Self::Name => &[
                "fullname studentname studentfullname studentsname nameofstudent pupilname \
                 learnername realname namelastfirst lastfirst lastnamefirstname firstandlastname \
                 nombrecompleto nomcomplet nomecompleto 姓名 氏名",
                "name names yourname nom nombre nome naam",
                "student students pupil pupils learner learners participant participants",
                "displayname sortablename classlist roster",
            ],
            Self::FirstName => &[
                "firstname firstnames givenname givennames forename forenames studentfirstname \
                 fname vorname prenom voornaam",
                "first given legalfirstname preferredfirstname",
            ],
            Self::LastName => &[
                "lastname lastnames surname familyname studentlastname studentsurname lname \
                 nachname familienname nomdefamille apellido apellidos achternaam cognome sobrenome",
                "last family legallastname",
            ],
            Self::Id => &[
                "sisuserid orgdefinedid",
                "studentid studentidnumber studentno studentnumber studentnr studentnum idnumber \
                 idno sisid sid matriculationnumber matricno matricnumber registrationnumber regno \
                 matrikelnummer matrikelnr matricula matricola numeroetudiant studentnummer 学号",
                "id",
                "rollno rollnumber candidatenumber admissionnumber",
            ],
            Self::UserName => &[
                "sisloginid",
                "username benutzername anmeldename",
                "login loginid loginname netid",
                "userid",
            ],
            Self::Email => &[
                "email emailaddress emailadresse courriel correo correoelectronico",
                "studentemail studentemailaddress schoolemail universityemail",
                "mail emailid",
            ],
            Self::Section => &[
                "section sections sectionname sectionmembership seccion",
                "labsection labgroup tutorialgroup tutorgroup",
                "group groups groupname gruppe gruppen groupe groupes grupo grupos groep",
                "class period cohort homeroom klasse classe klas turma 班级",
            ],
        }
    }

    /// The columns of this row that have the best claim to be this field's.
    pub(super) fn columns_in(self, row: &Row, options: &ReadOptions) -> Vec<usize> {
        if let Some(chosen) = self.chosen(options) {
            return columns_headed(row, chosen);
        }
        let taken: Vec<usize> = Self::iter()
            .filter_map(|field| field.chosen(options))
            .flat_map(|chosen| columns_headed(row, chosen))
            .collect();
        let free = row.possible_headings().filter(|(column, _)| !taken.contains(column));
        let keys: Vec<(usize, String)> =
            free.map(|(column, text)| (column, heading_key(text))).collect();
        for group in self.usual_headings() {
            let found = keys.iter().filter(|(_, key)| is_in_group(key, group));
            let columns: Vec<usize> = found.map(|(column, _)| *column).collect();
            if !columns.is_empty() {
                return columns;
            }
        }
        Vec::new()
    }
}

fn is_in_group(key: &str, group: &str) -> bool {
    group.split(' ').any(|usual| usual == key)
}

/// The columns with exactly this heading or, failing that, with one that reads the same.
fn columns_headed(row: &Row, heading: &str) -> Vec<usize> {
    let mut found: Vec<_> = row.possible_headings().filter(|(_, text)| *text == heading).collect();
    let key = heading_key(heading);
    if found.is_empty() && !key.is_empty() {
        found = row.possible_headings().filter(|(_, text)| heading_key(text) == key).collect();
    }
    found.into_iter().map(|(column, _)| column).collect()
}

/// The column of each field that the file has. There is always one for a name or a first name.
pub(super) struct Columns(Vec<(Field, usize)>);

impl Columns {
    pub(super) fn choose(headings: &Row, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut columns = Self(Vec::new());
        for field in Field::iter().filter(|&field| is_wanted(field, headings, options)) {
            let has_flag = field.chosen(options).is_some_and(|chosen| !chosen.is_empty());
            match field.columns_in(headings, options).as_slice() {
                [] if has_flag => {
                    return Err(ReadError::NoSuchColumn { field, headings: headings.texts() });
                }
                [] => {}
                [column] => columns.0.push((field, *column)),
                several => {
                    let rivals = several.iter().map(|&column| headings.cell(column).to_owned());
                    return Err(ReadError::SeveralColumns { field, headings: rivals.collect() });
                }
            }
        }
        // A last name alone will not do, since it would become the public name.
        if columns.of(Field::Name).is_none() && columns.of(Field::FirstName).is_none() {
            return Err(ReadError::NoNameColumn { headings: headings.texts() });
        }
        Ok(columns)
    }

    pub(super) fn of(&self, field: Field) -> Option<usize> {
        self.iter().find(|(used, _)| *used == field).map(|(_, column)| column)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Field, usize)> {
        self.0.iter().copied()
    }

    /// Empty if there is no such column.
    pub(super) fn cell<'a>(&self, row: &'a Row, field: Field) -> &'a str {
        self.of(field).map(|column| row.cell(column)).unwrap_or_default()
    }
}

/// A file may give the name both whole and in parts. The parts say more, unless a flag says otherwise.
fn is_wanted(field: Field, headings: &Row, options: &ReadOptions) -> bool {
    let has = |field: Field| !field.columns_in(headings, options).is_empty();
    match field {
        _ if field.chosen(options).is_some() => true,
        Field::Name => !(has(Field::FirstName) && has(Field::LastName)),
        Field::FirstName | Field::LastName => {
            Field::Name.chosen(options).is_none_or(|chosen| chosen.is_empty())
        }
        _ => true,
    }
}
