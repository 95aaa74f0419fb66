//! Tells what a column's heading, or a label such as `Answer:`, stands for, in many languages.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::options::KeyStyle;
use crate::words::{fold, letter_place, narrow, only_char};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Question,
    Choice,
    /// Several choices in one cell.
    Choices,
    Wrong,
    /// Says outright that it is the right answer.
    Key,
    /// Just "answer": the key if there is one such column, choices if there are several.
    Answer,
    Term,
    Definition,
    Topic,
    Value,
    Difficulty,
    Explanation,
    Kind,
    Media,
    Time,
    /// Known, and of no use: row numbers, for one.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Heading {
    pub role: Role,
    /// The letter or digit of `Option B` or `Answer 2`.
    pub label: Option<char>,
    /// How the heading says that its keys are written.
    pub style: Option<KeyStyle>,
    /// Whether every word was understood.
    pub exact: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Is(Role),
    Number,
    Id,
    Index,
    Letter,
    Text,
    Filler,
}

/// Spelt as `fold` leaves them.
const VOCABULARY: [(Word, &str); 22] = [
    (
        Word::Is(Role::Question),
        "question questions q stem prompt clue statement pregunta preguntas \
        enunciado frage fragen fragetext fragestellung aufgabe aussage enonce intitule pergunta \
        perguntas questao вопрос вопроса вопросы задание утверждение שאלה השאלה שאלות",
    ),
    (
        Word::Is(Role::Choice),
        "option opt choice alternative alt opcion alternativa auswahl \
        antwortmoglichkeit antwortoption moglichkeit choix proposition opcao escolha вариант \
        варианта אפשרות אופציה",
    ),
    (
        Word::Is(Role::Choices),
        "options choices alternatives opciones alternativas optionen \
        antwortmoglichkeiten propositions opcoes варианты אפשרויות",
    ),
    (
        Word::Is(Role::Wrong),
        "wrong incorrect distractor distractors distracter foil decoy bad fake \
        incorrecta incorrecto incorrectas falsa erronea falsch falsche falschantwort distraktor \
        mauvaise mauvaises fausse incorrecte distracteur errada erradas incorreta distrator \
        неправильный неверный неправильные неверные שגויה שגויות מסיח",
    ),
    (
        Word::Is(Role::Key),
        "correct right key solution good correcta correcto clave solucion richtig \
        richtige richtiger korrekt korrekte losung bonne correcte juste corrige correta correto \
        certa gabarito solucao правильный правильного верный верного правильные ключ נכונה הנכונה \
        נכון פתרון",
    ),
    (
        Word::Is(Role::Answer),
        "answer answers ans response respuesta respuestas antwort antworten \
        reponse reponses resposta respostas ответ ответа ответы ответов תשובה התשובה תשובות",
    ),
    (
        Word::Is(Role::Term),
        "term word front vocabulary concept termino palabra concepto anverso \
        begriff wort vorderseite terme mot recto termo palavra frente термин слово понятие מונח \
        מושג מילה",
    ),
    (
        Word::Is(Role::Definition),
        "definition meaning back translation definicion significado \
        traduccion reverso bedeutung ubersetzung ruckseite traduction verso definicao traducao \
        определение значение перевод הגדרה פירוש תרגום",
    ),
    (
        Word::Is(Role::Topic),
        "topic topics category categories subject theme unit chapter section tema categoria \
        materia asignatura unidad thema kategorie fach kapitel sujet categorie matiere chapitre \
        topico assunto disciplina тема категория раздел предмет נושא קטגוריה",
    ),
    (
        Word::Is(Role::Value),
        "value points point pts score marks worth valor puntos puntaje \
        puntuacion wert punkte punktzahl valeur pontos pontuacao баллы балл очки стоимость цена \
        ניקוד נקודות ערך",
    ),
    (
        Word::Is(Role::Difficulty),
        "difficulty level dificultad nivel schwierigkeit \
        schwierigkeitsgrad stufe difficulte niveau dificuldade сложность сложности уровень קושי \
        רמה רמת",
    ),
    (
        Word::Is(Role::Explanation),
        "explanation note notes remark remarks feedback rationale reason why comment comments \
        explicacion retroalimentacion justificacion comentario erklarung erlauterung begrundung \
        explication commentaire explicacao justificativa объяснение пояснение комментарий הסבר",
    ),
    (Word::Is(Role::Kind), "type tipo typ fragetyp тип סוג"),
    (
        Word::Is(Role::Media),
        "image picture photo img audio sound video media imagen bild imagem \
        изображение картинка картинку рисунок תמונה",
    ),
    (Word::Is(Role::Time), "time timer seconds tiempo zeit zeitlimit temps tempo время זמן"),
    (
        Word::Is(Role::Other),
        "hint shuffle random numbering count student your my given pista hinweis dica подсказка רמז",
    ),
    (Word::Number, "number no nr num numero nummer position номер מספר"),
    (Word::Id, "id ids"),
    (Word::Index, "index idx indice индекс"),
    (Word::Letter, "letter letra buchstabe lettre буква אות"),
    (Word::Text, "text testo texto texte текст טקסט"),
    (
        Word::Filler,
        "the of is s de la el del der die das du le da do name title link url limit in \
        optional required possible an hỏi nội dung ссылка на enlace lien vers zum",
    ),
];

/// The commonest headings in more languages. Others are told by their labels and their cells.
const MORE_VOCABULARY: [(Role, &str); 10] = [
    (
        Role::Question,
        "cau питання запитання domanda vraag soru pytanie pertanyaan soal \
        題目 题目 問題 问题 題幹 题干 問題文 設問 题目内容 題目內容 문제 문항 질문 السؤال",
    ),
    (
        Role::Choice,
        "варіант opzione scelta optie keuze secenek opcja pilihan opsi 選項 选项 選択肢 보기 선택지",
    ),
    (Role::Choices, "opzioni scelte opties keuzes secenekler opcje варіанти"),
    (
        Role::Wrong,
        "sai errata errate sbagliata sbagliate fout foute onjuist yanlış błędna \
        niepoprawna salah 錯誤答案 错误答案 誤答 不正解 오답",
    ),
    (
        Role::Key,
        "đung правильна corretta esatta giusta soluzione juist juiste goede doğru poprawna \
        prawidłowa benar kunci 正確答案 正确答案 正解 正答 正解番号 正答番号 정답",
    ),
    (
        Role::Answer,
        "đap відповідь risposta risposte antwoorden odpowiedzi antwoord cevap yanıt odpowiedź \
        odpowiedz jawaban 答案 解答 答え",
    ),
    (
        Role::Topic,
        "argomento onderwerp konu kategori kategoria temat topik 主題 主题 分類 分类 주제",
    ),
    (Role::Value, "punti punteggio punten puan punkty poin 分數 分数 分值 配点 점수"),
    (
        Role::Explanation,
        "spiegazione uitleg toelichting acıklama wyjaśnienie penjelasan \
        pembahasan 解析 解説 해설",
    ),
    (Role::Media, "immagine afbeelding resim obrazek gambar 圖片 图片 圖片網址 图片网址 画像 그림"),
];

static WORDS: LazyLock<HashMap<&str, Word>> = LazyLock::new(|| {
    let more = MORE_VOCABULARY.map(|(role, words)| (Word::Is(role), words));
    let all = VOCABULARY.into_iter().chain(more);
    all.flat_map(|(kind, words)| words.split(' ').map(move |w| (w, kind))).collect()
});

/// The role that wins when a heading has words for several, as "answer explanation" does.
const PRECEDENCE: [Role; 16] = [
    Role::Other,
    Role::Kind,
    Role::Media,
    Role::Explanation,
    Role::Time,
    Role::Wrong,
    Role::Key,
    Role::Difficulty,
    Role::Topic,
    Role::Value,
    Role::Choices,
    Role::Choice,
    Role::Answer,
    Role::Question,
    Role::Definition,
    Role::Term,
];

impl Heading {
    pub fn parse(cell: &str) -> Option<Self> {
        const LONGEST: usize = 250;
        if cell.len() > LONGEST {
            return None;
        }
        // Templates add their help in brackets, after a dash, or on further lines.
        let name =
            [" - ", " – "].iter().fold(cell, |name, dash| name.split(dash).next().unwrap_or(name));
        let name = name.split(['(', '[']).next().unwrap_or(name);
        let first_line = name.lines().next().unwrap_or(name);
        let heading = Self::of_name(name).or_else(|| Self::of_name(first_line))?;

        let help = fold(cell);
        let said = if help.contains("0 based")
            || help.contains("zero based")
            || help.ends_with(" 0 3")
        {
            Some(KeyStyle::NumberFromZero)
        } else if [" 1 based", " 1 4", " 1 5", "answer s"].iter().any(|sign| help.contains(sign)) {
            Some(KeyStyle::Number)
        } else {
            None
        };
        // "Option (A)" has its label in the brackets.
        let bracketed = help.rsplit(' ').next().and_then(only_char).filter(|&c| is_label(c));
        let is_choice = matches!(heading.role, Role::Choice | Role::Answer);
        let label =
            heading.label.or(bracketed.filter(|_| is_choice && help.split(' ').count() == 2));
        let marked_right = heading.role != Role::Key && is_choice && help.ends_with(" correct");
        let role = if marked_right { Role::Key } else { heading.role };
        Some(Self { role, label, style: said.or(heading.style), ..heading })
    }

    fn of_name(name: &str) -> Option<Self> {
        let folded = fold(&space_out(&narrow(name).replace(['#', '№'], " number ")));
        let (mut words, mut labels, mut unknown) = (Vec::new(), Vec::new(), 0);
        for word in folded.split(' ').filter(|word| !word.is_empty()) {
            match (only_char(word).filter(|&c| is_label(c)), WORDS.get(word), glued(word)) {
                (Some(label), ..) => labels.push(label),
                (_, Some(&kind), _) => words.push(kind),
                (_, _, Some((kinds, label))) => {
                    words.extend(kinds);
                    labels.extend(label);
                }
                _ if word == "לא" => words.push(Word::Is(Role::Wrong)),
                _ => unknown += 1,
            }
        }
        let has = |word| words.contains(&word);
        let label = labels.first().copied().filter(|_| labels.len() == 1);
        let role = match PRECEDENCE.into_iter().find(|&role| has(Word::Is(role))) {
            _ if unknown > 1 => return None,
            Some(Role::Key) if has(Word::Is(Role::Topic)) => Role::Topic,
            Some(Role::Key) => Role::Key,
            _ if has(Word::Id) => Role::Other,
            Some(Role::Question) if has(Word::Number) || has(Word::Index) => Role::Other,
            Some(Role::Question) if !labels.is_empty() => return None,
            // What is said of a wrong choice does not explain the right one.
            Some(Role::Explanation) if has(Word::Is(Role::Wrong)) => Role::Other,
            Some(Role::Kind) if has(Word::Is(Role::Media)) => Role::Other,
            Some(role) => role,
            None if unknown > 0 => return None,
            None if label.is_some() => Role::Choice,
            None if words == [Word::Text] => Role::Question,
            None => return None,
        };
        let style = [
            (Word::Letter, KeyStyle::Letter),
            (Word::Number, KeyStyle::Number),
            (Word::Index, KeyStyle::NumberFromZero),
            (Word::Text, KeyStyle::Text),
        ];
        let style = style.into_iter().find(|&(word, _)| has(word)).map(|(_, style)| style);
        let is_caption = folded.ends_with(" name") || folded.ends_with(" title");
        Some(Self { role, label, style, exact: unknown == 0 && !is_caption })
    }

    /// The place that the label names: from 0 for a letter, and as written for a digit.
    pub fn place(&self) -> Option<usize> {
        let label = self.label?;
        label.to_digit(10).map(|digit| digit as usize).or_else(|| letter_place(label))
    }
}

fn is_label(c: char) -> bool {
    c.is_ascii_digit() || letter_place(c).is_some()
}

/// The words and labels of a heading, as `fold` leaves them.
pub(super) fn words_of(heading: &str) -> Vec<String> {
    fold(&space_out(&narrow(heading))).split_whitespace().map(String::from).collect()
}

/// Puts spaces into `correctAnswer` and `option1`.
fn space_out(name: &str) -> String {
    let mut spaced = String::with_capacity(name.len());
    let mut previous = ' ';
    for c in name.chars() {
        let new_word = previous.is_lowercase() && c.is_uppercase()
            || previous.is_alphabetic() && c.is_ascii_digit()
            || previous > '\u{2e80}' && c.is_ascii_alphabetic()
            || previous.is_ascii_alphanumeric() && c > '\u{2e80}';
        spaced.extend(new_word.then_some(' '));
        spaced.push(c);
        previous = c;
    }
    spaced
}

/// Takes apart `correctanswer` and `optionb`.
fn glued(word: &str) -> Option<(Vec<Word>, Option<char>)> {
    word.char_indices().skip(3).find_map(|(at, _)| {
        let (first, rest) = (*WORDS.get(&word[..at])?, &word[at..]);
        let takes_label = matches!(first, Word::Is(Role::Choice | Role::Answer | Role::Wrong));
        match only_char(rest) {
            Some(label) => (takes_label && is_label(label)).then(|| (vec![first], Some(label))),
            None => Some((vec![first, *WORDS.get(rest).filter(|_| rest.len() > 2)?], None)),
        }
    })
}
