//! `durak engine` and `durak arena`, as an outside program sees them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use serde_json::{Value, json};

fn durak(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor-cli"));
    command.arg("durak").args(arguments.split(' '));
    command
}

struct Engine(Child, BufReader<ChildStdout>);

impl Engine {
    fn start() -> Self {
        let mut child =
            durak("engine").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self(child, answers)
    }

    /// Would hang if the answer were not flushed at once.
    fn ask(&mut self, request: impl AsRef<[u8]>) -> Value {
        self.0.stdin.as_mut().unwrap().write_all(&[request.as_ref(), b"\n"].concat()).unwrap();
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn finish(mut self) {
        assert!(self.0.wait().unwrap().success());
    }
}

fn request() -> Value {
    let deal: Vec<&str> =
        "TC TD JH QH KH AH JC QD KD AD TH TS QC KC AC JD JS QS KS AS".split(' ').collect();
    json!({"rules": {"deck": 20, "players": 2, "transfer": false},
        "deal": deal, "first": 0, "moves": [], "level": "easy", "seed": 7})
}

fn with(field: &str, value: Value) -> String {
    let mut request = request();
    request[field] = value;
    request.to_string()
}

#[test]
fn the_engine_lists_moves_and_plays_a_game_to_its_end() {
    let mut engine = Engine::start();
    let answer = engine.ask(with("moves", json!(["lead TC", "beat TC JC"])));
    assert_eq!(answer, json!({"seat": 0, "legal": ["add TD", "add JH", "pass"], "move": "add TD"}));

    let mut moves = Vec::new();
    let end = loop {
        let answer = engine.ask(with("moves", json!(moves)));
        match answer.get("move") {
            Some(mv) => moves.push(mv.clone()),
            None => break answer,
        }
    };
    assert_eq!(end["over"], true);
    assert!([json!(0), json!(1), Value::Null].contains(end.get("fool").unwrap()));
    engine.finish();
}

#[test]
fn a_bad_request_gets_its_cause_and_the_engine_goes_on() {
    let mut engine = Engine::start();
    for (request, cause) in [
        (String::new(), "EOF"),
        ("{}".into(), "missing field `deal`"),
        (with("moves", json!(["lead TC", "beat TC QD"])), "move 2: QD does not beat TC"),
        (with("moves", json!(["dance"])), "\"dance\" is not a move"),
        (with("deal", json!(["1X"])), "\"1X\" is not a card"),
        (with("deal", json!([])), "the deal lacks"),
        (with("first", json!(2)), "no seat 2"),
        (with("level", json!("wizard")), "wizard"),
        (with("rules", json!({"deck": 32})), "no deck of 32"),
        (with("rules", json!({"deck": 20, "players": 4})), "2 to 3 players"),
        (with("rules", json!({"deck": 20, "transfers": true})), "unknown field `transfers`"),
    ] {
        let answer = engine.ask(&request);
        assert!(answer["error"].as_str().unwrap().contains(cause), "{request}: {answer}");
    }
    assert!(engine.ask(b"\xff\xfe")["error"].is_string());
    assert_eq!(engine.ask(with("seed", json!(-1)))["move"], "lead TC");
    engine.finish();
}

#[test]
fn an_endless_line_is_refused_and_the_engine_goes_on() {
    let mut engine = Engine::start();
    let padded = |length: usize| {
        let mut line = request().to_string().into_bytes();
        line.resize(length, b' ');
        line
    };
    assert_eq!(engine.ask(padded(1 << 20))["move"], "lead TC");
    for length in [(1 << 20) + 1, 40 << 20] {
        assert_eq!(engine.ask(padded(length))["error"], "a request is at most 1048576 bytes long");
        assert_eq!(engine.ask(request().to_string())["move"], "lead TC");
    }
    engine.finish();
}

#[test]
fn a_standard_error_that_takes_nothing_does_not_change_the_status() {
    for (arguments, status) in [("arena --levels easy", 1), ("arena --games 5", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(durak(arguments).stderr(writer).status().unwrap().code(), Some(status));
    }
}

fn arena(arguments: &str, cores: &str) -> Output {
    durak(&format!("arena {arguments}")).env("RAYON_NUM_THREADS", cores).output().unwrap()
}

#[test]
fn equal_players_score_the_same_because_each_deal_is_played_from_every_seat() {
    let output = arena("--levels easy,easy,easy --games 90 --deck 24 --transfer --json", "2");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let (fools, ties) = (report["fools"][0].as_u64().unwrap(), report["ties"].as_u64().unwrap());
    assert_eq!((&report["games"], 3 * fools + ties), (&json!(90), 90));
    assert_eq!(report["fools"], json!([fools, fools, fools]));
    assert_eq!(report["scores"][0], report["scores"][2]);
    assert!((0.08..0.11).contains(&report["margin"].as_f64().unwrap()));
}

#[test]
fn the_arena_does_not_depend_on_the_number_of_cores() {
    let [one, three] =
        ["1", "3"].map(|cores| arena("--levels hard,normal --games 7 --deck 20 --json", cores));
    assert!(one.status.success());
    assert_eq!(one.stdout, three.stdout);
}

#[test]
fn bad_input_is_one_line_and_status_1_and_a_wrong_call_status_2() {
    for (arguments, cause) in [
        ("--levels easy", "2 to 6 players, not 1"),
        ("--levels easy,genius", "\"genius\" is not a level"),
        ("--levels easy,easy --deck 30", "no deck of 30"),
        ("--levels easy,easy --teams", "teams are for 4 or 6 players"),
        ("--levels easy,easy --games 0", "--games must be"),
    ] {
        let output = arena(arguments, "1");
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(arena("--games 5", "1").status.code(), Some(2));
}

#[test]
fn partners_share_their_results() {
    let output = arena("--levels normal,easy,normal,easy --teams --games 200 --json", "2");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let figure = |value: &Value| value.as_f64().unwrap();
    assert_eq!(report["fools"][0], report["fools"][2]);
    assert_eq!(figure(&report["scores"][0]) + figure(&report["scores"][1]), 1.0);
    assert_eq!(
        figure(&report["fools"][0]) + figure(&report["fools"][1]) + figure(&report["ties"]),
        200.0
    );
}

fn against(command: &str) -> Output {
    let levels = format!("easy,engine:{command}");
    durak("arena --games 4 --deck 20 --json --levels").arg(levels).output().unwrap()
}

#[test]
fn another_program_takes_a_seat_and_its_faults_are_named() {
    let cli = shlex::try_quote(env!("CARGO_BIN_EXE_parlor-cli")).unwrap();
    let report: Value =
        serde_json::from_slice(&against(&format!("{cli} durak engine")).stdout).unwrap();
    assert_eq!(report["levels"][1], format!("engine:{cli} durak engine"));
    assert!(report["scores"][1].as_f64() > Some(0.4), "{report}");

    for (command, cause) in [
        ("", "names no program"),
        ("'open", "a quote is not closed"),
        ("no-such-durak-program", "engine:no-such-durak-program: "),
        (&format!("{cli} --version"), "--version: "),
    ] {
        let output = against(command);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1));
        assert!(message.contains(cause), "{message}");
    }
}
