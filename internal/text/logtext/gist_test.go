package logtext

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestAGistHasNoPrefix(t *testing.T) {
	const said = "no table orders"
	for _, prefix := range []string{
		"",
		"2026-03-01 11:58:00.432 ERROR 1 --- [           main] o.s.boot.SpringApplication               : ",
		"11:58:00.123 [pool-1-thread-2] ERROR com.shop.Main - ",
		"2026-03-01 11:58:00,232 ERROR [org.shop.Handler] (main) ERROR: ",
		"2026-03-01 11:58:00.123 UTC [27] FATAL:  ",
		"2026-03-01T11:58:00.355851Z 1 [ERROR] [MY-012574] [InnoDB] ",
		"2026/03/01 11:58:00 [emerg] 1#1: ",
		"1:M 01 Mar 2026 11:58:00.514 # ",
		"E0301 11:58:00.982793       1 main.go:66] ",
		"2026-03-01T11:58:00.400Z\tERROR\tsetup\t",
		"2026-03-01 11:58:00.727833+00:00 [error] <0.235.0> ",
		"[Nest] 1  - 03/01/2026, 11:58:00 AM   ERROR [ExceptionHandler] ",
		"[Sun Mar 01 11:58:00.123 2026] [core:error] [pid 1] ",
		"E, [2026-03-01T11:58:00.1 #1] ERROR -- : ",
		"11:58:00 web.1  | ",
		"Exception in thread \"main\" ",
	} {
		if got := Gist(prefix+said, 80); got != said {
			t.Errorf("%q leaves %q", prefix, got)
		}
	}
}

func TestAGistKeepsWhatIsNoPrefix(t *testing.T) {
	for line, want := range map[string]string{
		"Error reading the key":                      "Error reading the key",
		"ERROR: [Errno 13] Permission denied":        "[Errno 13] Permission denied",
		"ERROR config.yaml: line 3 has a tab":        "config.yaml: line 3 has a tab",
		"ERROR 3 brokers are down":                   "3 brokers are down",
		"ERROR":                                      "ERROR",
		`ts=1 level=error msg="no disk" err=EIO n=2`: "no disk: EIO n=2",
		`{"level":50,"msg":"no disk"}`:               "no disk",
	} {
		if got := Gist(line, 80); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestALongGistKeepsTheDecidingWords(t *testing.T) {
	wrappers, advice := strings.Repeat("while setting up the store: ", 9), strings.Repeat(" Please check that nothing is missing.", 9)
	for line, want := range map[string]string{
		"cannot start: " + wrappers + "x509: certificate has expired":             "x509: certificate has expired",
		"Cannot resolve the dependencies of Orders." + advice:                     "dependencies of Orders",
		"cannot start: " + wrappers + "key 'a' is denied to user b." + advice:     "key 'a' is denied to user b",
		"failed: " + wrappers + "the shard count is odd":                          "the shard count is odd",
		"a.b.c.VersionError: Main is too new " + strings.Repeat("and so on ", 30): "VersionError: Main is too new",
	} {
		if got := Gist(line, 100); len(got) > 100 || !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
	if got := GistWith(wrappers+"the odd words"+strings.Repeat(": it failed", 20), "the odd words", 60); !strings.Contains(got, "the odd words") {
		t.Errorf("the known words are cut from %q", got)
	}
}

func FuzzGist(f *testing.F) {
	f.Add("11:58:00 ERROR [a] b: cannot é: d. Please e", "d", 12)
	f.Fuzz(func(t *testing.T, line, words string, most int) {
		if got := GistWith(line, words, most); len(got) > max(most, 0) || utf8.ValidString(line) && !utf8.ValidString(got) {
			t.Errorf("%q does not fit %d", got, most)
		}
	})
}
