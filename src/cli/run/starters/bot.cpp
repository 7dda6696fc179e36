// A player for Gamehall. It plays every game legally and badly: improve one function at a time.
//
//     g++ bot.cpp -o bot
//     gamehall run --game guess -- ./bot
//
// Print nothing but moves to cout. For debugging, print to cerr.

#include <iostream>
#include <string>
#include <vector>

using namespace std;

// The secret is from low to high. Return a guess.
int guess(int low, int high, int tries) {
    return low;
}

// The next number is from 1 to 1000. Return 'h' for higher, or 'l' for lower.
char highlow(int number, int calls) {
    return 'h';
}

// The next card is one of `left`, which is in rising order. Return 'h' or 'l'.
char deck(int card, int calls, const vector<int>& left) {
    return 'h';
}

// The secret is from low to high, and the number n holds tickets[n - 1] tickets. Return a guess.
int loaded(int low, int high, int tries, const vector<int>& tickets) {
    return low;
}

// The secret is from low to high. A guess that is too big costs a life. Return a guess.
int fragile(int low, int high, int tries, int lives) {
    return low;
}

// Reach the goal within the wagers. Return a wager from 1 up to your chips and the limit.
int target(int chips, int goal, int wagers, int limit) {
    return 1;
}

// You need not change anything below.

vector<int> read_numbers(int count) {
    vector<int> numbers(count);
    for (int& number : numbers) {
        cin >> number;
    }
    return numbers;
}

int main() {
    string game;
    // endl ends the line and flushes it, so that Gamehall sees the move at once.
    while (cin >> game) {
        if (game == "guess") {
            vector<int> n = read_numbers(3);
            cout << guess(n[0], n[1], n[2]) << endl;
        } else if (game == "highlow") {
            vector<int> n = read_numbers(2);
            cout << highlow(n[0], n[1]) << endl;
        } else if (game == "deck") {
            vector<int> n = read_numbers(3);
            vector<int> left = read_numbers(n[2]);
            cout << deck(n[0], n[1], left) << endl;
        } else if (game == "loaded") {
            vector<int> n = read_numbers(3);
            vector<int> tickets = read_numbers(20);
            cout << loaded(n[0], n[1], n[2], tickets) << endl;
        } else if (game == "fragile") {
            vector<int> n = read_numbers(4);
            cout << fragile(n[0], n[1], n[2], n[3]) << endl;
        } else if (game == "target") {
            vector<int> n = read_numbers(4);
            cout << target(n[0], n[1], n[2], n[3]) << endl;
        } else {
            cerr << "Unknown game: " << game << endl;
            return 1;
        }
    }
    return 0;
}
