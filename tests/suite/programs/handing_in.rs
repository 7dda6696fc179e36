//! From a handout to marks: source files, what beginners get wrong, and what the teacher sees.

use std::fs;
use std::path::Path;

use crate::support::{Lab, PASSWORD, assert_has, files_holding, gamehall, get, run};

/// The body of `play_exact` in each language, for the starter's `return` line.
const PYTHON: &str = "def can(left, rest):\n        return left == 0 or left > 0 and any(can(left - coin, rest[i + 1:]) for i, coin in enumerate(rest))\n    return 'pay' if can(owed - coins[0], coins[1:]) else 'skip'";
const C: &str = "for (int set = 1; set < 1 << coins_length; set += 2) { int sum = 0; for (int i = 0; i < coins_length; i++) sum += set >> i & 1 ? coins[i] : 0; if (sum == owed) return \"pay\"; } return \"skip\";";

async fn download(lab: &Lab, folder: &Path, file: &str) -> String {
    let text = get(lab.web(), &format!("/homework/hw/{file}")).await.body;
    fs::write(folder.join(file), &text).unwrap();
    text
}

async fn hand_in(lab: &Lab, folder: &Path, name: &str, program: &str) -> Result<String, String> {
    let server = lab.address().to_string();
    let mut command = gamehall(folder);
    command
        .args(["run", "--server", &server, "--name", name, "--attempt", "hw"])
        .args(program.split(' '));
    run(command.env("GAMEHALL_PASSWORD", PASSWORD)).await
}

async fn upload(bot: &mut crate::support::Bot, text: &str) {
    bot.ok("upload py").await;
    for part in text.as_bytes().chunks(500) {
        bot.ok(&format!(
            "upload py {}",
            part.iter().map(|byte| format!("{byte:02x}")).collect::<String>()
        ))
        .await;
    }
}

#[tokio::test]
#[ignore = "needs python3, gcc, g++ and a JDK"]
async fn a_handouts_starters_play_and_reach_full_marks_and_the_teacher_finds_the_copy() {
    let (lab, desk) = (Lab::start().await, tempfile::tempdir().unwrap());
    let desk = desk.path();
    for name in ["ann", "ben", "cat", "dan", "eve"] {
        lab.bot(name).await;
    }
    lab.admin("homework create hw games=exact rounds=10 due=7d source=required").await;
    download(&lab, desk, "exact.lua").await;
    for file in ["bot.cpp", "bot.c", "bot.py", "Bot.java"] {
        download(&lab, desk, file).await;
        let practice =
            run(gamehall(desk).args(["run", "--game", "exact.lua", "--rounds", "3", file]))
                .await
                .unwrap();
        assert!(practice.starts_with("0 of 3 games flawless"), "{file}: {practice}");
        assert_has(&practice, "Facing owed ");
    }
    assert_has(
        &hand_in(&lab, desk, "dan", "-- python3 bot.py").await.unwrap_err(),
        "needs your source",
    );
    for name in ["dan", "eve"] {
        hand_in(&lab, desk, name, "bot.py").await.unwrap();
    }
    let python = download(&lab, desk, "bot.py").await.replace("return \"skip\"", PYTHON);
    let c = download(&lab, desk, "bot.c").await.replace("return \"skip\";", C);
    for (name, file, text) in [
        ("ann", "bot.py", python.clone()),
        ("ben", "bot.c", c),
        ("cat", "mine.py", python.replace('\n', "\r\n\r\n")),
    ] {
        fs::write(desk.join(file), text).unwrap();
        assert_has(&hand_in(&lab, desk, name, file).await.unwrap(), "10 of 10 games flawless");
    }
    let said = lab.command("export homework hw --sources out").await.unwrap();
    assert!(
        said.ends_with("5 students to out.\nThe same but for white space: ann, cat\n"),
        "{said}"
    );
    assert_eq!(fs::read_to_string(lab.data().join("out/ann-1/bot.py")).unwrap(), python);
}

#[tokio::test]
#[ignore = "needs python3 and gcc"]
async fn each_beginners_mistake_gets_its_own_advice_and_costs_no_attempt() {
    let (lab, desk) = (Lab::start().await, tempfile::tempdir().unwrap());
    let desk = desk.path();
    let mut ann = lab.bot("ann").await;
    lab.admin("homework create hw games=guess due=7d").await;
    let answer = "import sys, time\nfor line in sys.stdin:\n    time.sleep(0.003)\n    print(50)\n";
    for (file, text, advice) in [
        ("bot.py", format!("print(63)\n{answer}"), "more answers than it had questions"),
        ("bot.py", "input()\nprint(None)\ninput()".into(), "without a return"),
        ("bot.py", "input()\nprint('5\\u200b0')\ninput()".into(), "5\\u{200b}0"),
        (
            "bot.c",
            "#include <stdio.h>\nint main() { puts(\"50\"); for (;;) getchar(); }".into(),
            "fflush(stdout)",
        ),
        ("bot.c", "int main() { oops }".into(), "oops"),
        ("bot.py", format!("{answer}#{}", "a".repeat(70_000)), "at most 64 KiB"),
    ] {
        fs::write(desk.join(file), text).unwrap();
        assert_has(
            &hand_in(&lab, desk, "ann", &format!("--timeout 2 {file}")).await.unwrap_err(),
            advice,
        );
    }
    assert_has(
        &run(gamehall(desk).args(["run", "--", "python3 bot.py"])).await.unwrap_err(),
        "Leave out the quotes",
    );
    assert_has(
        &run(gamehall(desk).args(["run", "bot.c"]).env("PATH", "")).await.unwrap_err(),
        "C is not installed",
    );
    ann = {
        drop(ann);
        lab.bot("ann").await
    };
    assert_eq!(ann.ok("homework").await.the("homework")["homework"][0]["attempts_left"], 3);

    fs::write(desk.join("bot.py"), "while True:\n    input()\n    print('\\ufeff50\\0')").unwrap();
    let output = gamehall(desk).args(["run", "--game", "guess", "bot.py"]).output().await.unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[tokio::test]
async fn a_file_is_kept_for_its_owner_and_the_admins_and_is_erased_with_them() {
    let lab = Lab::start().await;
    let (mut ann, mut ben) = (lab.bot("ann").await, lab.bot("ben").await);
    lab.admin("homework create hw games=guess rounds=2 due=7d source=required").await;
    assert_eq!(ann.ask("attempt hw").await.error(), "source_needed");
    for version in [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10] {
        upload(&mut ann, &format!("# her_secret \u{1b}[2J{version}")).await;
        ann.ok("attempt hw").await;
    }
    upload(&mut ann, "an eleventh").await;
    assert_eq!(ann.ask("attempt hw").await.error(), "too_many_sources");
    upload(&mut ann, &"a".repeat(65_536)).await;
    assert_eq!(ann.ask("upload py 61").await.error(), "source_too_large");

    assert_eq!(ann.ok("source hw").await.the("source")["source"], "# her_secret \u{1b}[2J10");
    assert_eq!(ben.ask("source hw ann").await.error(), "admin_only");
    assert_eq!(lab.admin("source hw ann").await, "# her_secret [2J10\n");
    lab.admin("erase ann confirm").await;
    crate::support::eventually(async || files_holding(lab.data(), "her_secret").is_empty()).await;
}

#[tokio::test]
async fn the_score_is_the_share_of_flawless_games_and_the_teacher_sees_who_is_stuck() {
    let lab = Lab::start().await;
    let (mut ann, _ben) = (lab.bot("ann").await, lab.bot("ben").await);
    let mut ends = Vec::new();
    for (name, option) in [("hw", ""), ("old", "score=accuracy")] {
        lab.admin(&format!("homework create {name} games=guess rounds=2 due=7d {option}")).await;
        ann.ok(&format!("attempt {name}")).await;
        // The first game opens badly, and all the rest is best play.
        let mut reply = ann.ok("100").await;
        while reply.find("attempt_over").is_none() {
            reply = ann.ok(&crate::support::best_answer(&ann.prompt).unwrap()).await;
        }
        ends.push(reply.the("attempt_over").clone());
    }
    assert_eq!(
        [&ends[0]["score"], &ends[0]["flawless"], &ends[0]["accuracy"], &ends[1]["score"]],
        [500_000, 1, 753_969, 753_969]
    );
    let sheet = lab.sheet("export homework hw").await;
    assert_eq!(
        ["score_millionths", "accuracy_millionths", "method"]
            .map(|column| sheet.cell("ann", column)),
        ["500000", "753969", "program"]
    );
    assert_has(
        &lab.admin("homework hw").await,
        "Tried and not solved (1):\nName    Best  Attempts left\nann   50.00%              2\nNot begun (1): ben",
    );
    let page = lab.command("export gradebook --format html").await.unwrap();
    for part in [
        "<b>50.00</b>",
        "1 attempt, by a program",
        "guess: low 1, high 100, tries 6",
        "such as 100. Best: 32-69.",
    ] {
        assert_has(&page, part);
    }
    let handout = get(lab.web(), "/homework/HW").await.body;
    assert!(handout.contains("<pre>guess 1 100 6</pre>") && !handout.contains("ann"), "{handout}");
}
