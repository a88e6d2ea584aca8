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
Wait+Screen /Linkerd/
Show

# The dashboard, and the crash-looping pod with the log of its crashed run.
Sleep 3.5s
Tab@400ms 2
Sleep 1s
Enter
Sleep 4s
Type "l"
Sleep 2.5s
Escape
Sleep 500ms

# Its guide, the re-injection and the recovery.
Enter
Wait+Screen /Re-inject/
Sleep 5s
Type "1"
Wait+Screen /Type yes/
Sleep 4s
Type "yes"
Sleep 500ms
Enter
Sleep 5s
Hide
Wait+Screen /well for/
Show
Sleep 3s
Hide
Wait+Screen /RECOVERED/
Show
Sleep 3s
Enter
Sleep 2s

# A deadlock, broken by a force delete, which takes the pod's name.
Type "/deadlock"
Enter
Sleep 1s
Enter
Wait+Screen /Force delete/
Sleep 4.5s
Type "2"
Wait+Screen /and press enter/
Sleep 3.5s
Type@50ms "rounds-7bff82q9fb-2qqf6"
Sleep 500ms
Enter
Wait+Screen /applied/
Sleep 3s
