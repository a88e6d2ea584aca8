package cluster

import "testing"

func TestTheKubeletsWordsAreNotTakenForAProgramsLog(t *testing.T) {
	const file = "/var/log/pods/shop_web_5ab9312b/main/3.log"
	for line, want := range map[string]bool{
		"unable to retrieve container logs for containerd://1b3cfc04":                               true,
		`failed to try resolving symlinks in path "` + file + `": lstat ` + file + ": no such file": true,
		`failed to open log file "` + file + `": open ` + file + ": no such file or directory":      true,
		`failed to open log file "/var/log/app/server.log": permission denied`:                      false,
	} {
		if LogDropped(line) != want {
			t.Errorf("%s: want %v", line, want)
		}
	}
}
