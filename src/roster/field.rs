//! What a column of a class list can hold, and how it is usually headed.

use super::row::heading_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumIter)]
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
    #[strum(to_string = "preferred name")]
    PreferredName,
    #[strum(to_string = "status")]
    Status,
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
            Self::PreferredName => "--preferred-name-column",
            Self::Status => "--status-column",
        }
    }

    pub(super) fn is_part_of_a_name(self) -> bool {
        matches!(self, Self::Name | Self::FirstName | Self::LastName)
    }

    /// Whether the class list keeps it. The rest only steer the import.
    pub(super) fn is_stored(self) -> bool {
        !matches!(self, Self::PreferredName | Self::Status)
    }

    /// How sure it is that this heading is the field's, 0 being surest. `None` if it is not.
    pub(super) fn doubt_about(self, heading: &str) -> Option<usize> {
        let key = heading_key(heading);
        match self {
            Self::Status => key.contains("status").then_some(0),
            Self::PreferredName => {
                // Preferred pronouns are no name, and a preferred surname must not become public.
                let rest = key.contains("preferred").then(|| key.replace("preferred", ""))?;
                let is_a_name = rest.is_empty() || rest.contains("name") || rest.contains("first");
                let is_private = [Self::LastName, Self::UserName]
                    .iter()
                    .any(|other| other.doubt_about(&rest).is_some());
                (is_a_name && !is_private).then_some(0)
            }
            _ => self
                .usual_headings()
                .iter()
                .position(|group| group.split(' ').any(|usual| usual == key)),
        }
    }

    /// The usual headings, as `heading_key` writes them, in groups with the surest group first.
    /// Two columns of one group are for the teacher to choose between. What can mean two things is
    /// left out: `No.` often just counts the rows, and `Class` and `Cohort` are often the year.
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
                "first given legalfirstname",
                "preferredfirstname",
            ],
            Self::LastName => &[
                "lastname lastnames surname familyname studentlastname studentsurname lname \
                 nachname familienname nomdefamille apellido apellidos achternaam cognome sobrenome",
                "last family legallastname",
            ],
            Self::Id => &[
                "sisuserid orgdefinedid studentid studentidnumber studentno studentnumber studentnr studentnum idnumber \
                 idno sisid sid matriculationnumber matricno matricnumber registrationnumber regno \
                 matrikelnummer matrikelnr matricula matricola numeroetudiant studentnummer 学号",
                "id rollno rollnumber candidatenumber admissionnumber",
            ],
            Self::UserName => &[
                "sisloginid username benutzername anmeldename login loginid loginname netid",
                "userid",
            ],
            Self::Email => {
                &["email emailaddress emailadresse courriel correo correoelectronico studentemail \
                 studentemailaddress schoolemail universityemail mail emailid"]
            }
            Self::Section => &[
                "section sections sectionname sectionmembership sectionid sectionnumber sectioncode \
                 seccion labsection labgroup tutorialgroup tutorgroup group groups groupname gruppe \
                 gruppen groupe groupes grupo grupos groep period homeroom klasse classe klas turma 班级",
            ],
            Self::PreferredName | Self::Status => &[],
        }
    }
}
