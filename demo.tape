# The recording at the top of the README. `make gif` runs it with VHS.
Output docs/demo.gif

Set Shell bash
Set FontFamily "JetBrains Mono"
Set FontSize 15
Set Width 1000
Set Height 640
Set Padding 16
Set Theme "Catppuccin Mocha"
Set Framerate 10
Set CursorBlink false
Set TypingSpeed 80ms
Set WaitTimeout 120s

Hide
Type `export PATH="$PWD/bin:$PATH" XDG_STATE_HOME="$(mktemp -d)" LC_ALL=C.UTF-8; clear; podmend demo`
Enter
Wait+Screen /5 critical/
Show

# The URL from the page, and its path.
Sleep 3s
Type ":"
Sleep 600ms
Type@60ms "https://shop.example.com/cart"
Sleep 1s
Enter
Wait+Screen /FAIL/
Sleep 5s

# The cause, and the questions that led to it.
Enter
Wait+Screen /Re-inject/
Sleep 5s

# The fix, previewed and confirmed, and the proof that it holds.
Type "1"
Wait+Screen /Type yes/
Sleep 4s
Type "yes"
Sleep 500ms
Enter
Sleep 4s
Hide
Wait+Screen /well for/
Show
Sleep 3s
Hide
Wait+Screen /RECOVERED/
Show
Sleep 4s
