//! `gamehall connect`, fed from a file.

use std::fs::{self, File};

use crate::support::{Lab, assert_has, gamehall, run};

#[tokio::test]
async fn it_signs_up_plays_and_ends_with_its_input() {
    let lab = Lab::start().await;
    let script = lab.data().join("script.txt");
    fs::write(&script, "zoë\r\nopensesame\r\nopensesame\r\n3\r\n4").unwrap();
    let mut client = gamehall(lab.data());
    client.args(["connect", &lab.address().to_string()]).stdin(File::open(script).unwrap());
    let shown = run(&mut client).await.unwrap();
    assert_has(&shown, "Welcome, zoë!");
    assert_has(&shown, "Total Win Percent");
}
