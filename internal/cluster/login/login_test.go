package login

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"

	"github.com/podmend/podmend/test/harness"
)

// answer is the shell function with which a test's plugin prints its status.
const answer = `answer() { printf '{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","status":%s}' "$1"; }; `

type fixture struct {
	*Plugin
	client      *http.Client
	url, folder string
}

// start runs a server that echoes who is calling, and rejects the token "stale".
func start(t *testing.T, script string) fixture {
	t.Helper()
	t.Parallel()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		who := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		if len(r.TLS.PeerCertificates) > 0 {
			who = r.TLS.PeerCertificates[0].Subject.CommonName
		}
		if who == "stale" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, who)
	}))
	server.TLS = &tls.Config{ClientAuth: tls.RequestClientCert}
	server.StartTLS()
	t.Cleanup(server.Close)

	f := fixture{url: server.URL, folder: t.TempDir()}
	authority, _ := cert.EncodeCertificates(server.Certificate())
	config := &rest.Config{Host: server.URL, TLSClientConfig: rest.TLSClientConfig{CAData: authority}, ExecProvider: &api.ExecConfig{
		Command: "sh", Args: []string{"-c", answer + `cd "$FOLDER"; ` + script}, Env: []api.ExecEnvVar{{Name: "FOLDER", Value: f.folder}},
		APIVersion: "client.authentication.k8s.io/v1", InteractiveMode: api.IfAvailableExecInteractiveMode, ProvideClusterInfo: true,
	}}
	var err error
	if f.Plugin, err = TakeOver(config); err == nil {
		f.client, err = rest.HTTPClientFor(config)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f fixture) who(ctx context.Context) string {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, f.url, nil)
	response, err := f.client.Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func TestAQuietPluginRunsOnceAndNeverGetsTheTerminal(t *testing.T) {
	f := start(t, `echo "$KUBERNETES_EXEC_INFO" >>runs; answer '{"token":"dana"}'`)
	f.LendTerminal(func(*exec.Cmd) error { return errors.New("it asked for the terminal") })
	var requests sync.WaitGroup
	for range 10 {
		requests.Go(func() {
			if who := f.who(t.Context()); who != "dana" {
				t.Error(who)
			}
		})
	}
	requests.Wait()
	runs, _ := os.ReadFile(filepath.Join(f.folder, "runs"))
	if strings.Count(string(runs), "ExecCredential") != 1 || !strings.Contains(string(runs), f.url) {
		t.Errorf("want one run that was told the server, got %s", runs)
	}
}

func TestAPluginThatPromptsGetsTheTerminal(t *testing.T) {
	f := start(t, `printf 'MFA code: ' >&2; read -r code; answer "{\"token\":\"$code\"}"`)
	f.LendTerminal(func(command *exec.Cmd) error {
		command.Stdin = strings.NewReader("123456\n")
		return command.Run()
	})
	if who := f.who(t.Context()); who != "123456" {
		t.Error(who)
	}
}

func TestARejectedTokenIsReplaced(t *testing.T) {
	f := start(t, `if [ -e ran ]; then answer '{"token":"fresh"}'; else touch ran; answer '{"token":"stale"}'; fi`)
	harness.Eventually(t, time.Minute, func() error {
		if who := f.who(t.Context()); who != "fresh" {
			return errors.New(who)
		}
		return nil
	})
}

func TestAPluginMayGiveACertificate(t *testing.T) {
	f := start(t, `answer "$(cat status)"`)
	certificate, key, _ := cert.GenerateSelfSignedCertKey("dana", nil, nil)
	status, _ := json.Marshal(map[string]string{"clientCertificateData": string(certificate), "clientKeyData": string(key)})
	if err := os.WriteFile(filepath.Join(f.folder, "status"), status, 0o600); err != nil {
		t.Fatal(err)
	}
	if who := f.who(t.Context()); !strings.HasPrefix(who, "dana@") {
		t.Error(who)
	}
}

func TestAFailureQuotesThePlugin(t *testing.T) {
	f := start(t, `echo 'the SSO session has expired' >&2; exit 1`)
	if who := f.who(t.Context()); !strings.HasSuffix(who, "the credential plugin sh failed (exit status 1): the SSO session has expired") {
		t.Error(who)
	}
}

func TestARequestCanGiveUpOnAPlugin(t *testing.T) {
	f := start(t, `sleep 3; answer '{"token":"late"}'`)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if who := f.who(ctx); !strings.Contains(who, "deadline exceeded") {
		t.Error(who)
	}
}
