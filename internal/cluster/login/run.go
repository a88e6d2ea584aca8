package login

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/pkg/apis/clientauthentication"
	"k8s.io/client-go/pkg/apis/clientauthentication/install"
	"k8s.io/client-go/tools/clientcmd/api"
)

const (
	// longestRun ends a background run before the server would be blamed for the silence.
	longestRun = 9 * time.Second
	// A plugin that has printed something and still runs after promptAfter is taken to be asking for something.
	promptAfter = time.Second
)

var codecs = func() serializer.CodecFactory {
	scheme := runtime.NewScheme()
	install.Install(scheme)
	return serializer.NewCodecFactory(scheme)
}()

func (p *Plugin) installed() bool {
	_, err := exec.LookPath(p.config.Command)
	return err == nil
}

func (p *Plugin) failure(format string, args ...any) error {
	return fmt.Errorf("the credential plugin %s %s", p.config.Command, strings.TrimSpace(fmt.Sprintf(format, args...)))
}

func (p *Plugin) command(ctx context.Context, interactive bool) (*exec.Cmd, *bytes.Buffer, error) {
	version, err := schema.ParseGroupVersion(p.config.APIVersion)
	var request []byte
	if err == nil {
		request, err = runtime.Encode(codecs.LegacyCodec(version), &clientauthentication.ExecCredential{
			Spec: clientauthentication.ExecCredentialSpec{Interactive: interactive, Cluster: p.cluster},
		})
	}
	if err != nil {
		return nil, nil, p.failure("has the unknown apiVersion %q", p.config.APIVersion)
	}
	command, output := exec.CommandContext(ctx, p.config.Command, p.config.Args...), &bytes.Buffer{}
	command.Stdout, command.Env, command.WaitDelay = output, os.Environ(), time.Second
	for _, variable := range p.config.Env {
		command.Env = append(command.Env, variable.Name+"="+variable.Value)
	}
	command.Env = append(command.Env, "KUBERNETES_EXEC_INFO="+string(request))
	return command, output, nil
}

func (p *Plugin) inBackground(canPrompt bool) (credential, error) {
	switch {
	case !p.installed():
		return credential{}, p.failure("is not installed. %s", p.config.InstallHint)
	case p.config.InteractiveMode == api.AlwaysExecInteractiveMode:
		return credential{}, p.failure("needs a terminal")
	}
	ctx, cancel := context.WithTimeout(context.Background(), longestRun)
	defer cancel()
	command, output, err := p.command(ctx, false)
	if err != nil {
		return credential{}, err
	}
	said := &remarks{}
	if command.Stderr = said; canPrompt {
		said.first = func() { time.AfterFunc(promptAfter, cancel) }
		// An input that stays open makes a prompt wait, where an empty one would pass for the answer.
		if _, err := command.StdinPipe(); err != nil {
			return credential{}, err
		}
	}
	// In a session of its own it cannot open /dev/tty, and its children can be ended with it.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	switch err := command.Run(); {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return p.parse(output.Bytes())
	case ctx.Err() != nil:
		return credential{}, p.failure("gave no answer in %s%s", longestRun, said.last())
	default:
		return credential{}, p.failure("failed (%v)%s", err, said.last())
	}
}

func (p *Plugin) inTerminal(terminal Terminal) (credential, error) {
	interactive := p.config.InteractiveMode != api.NeverExecInteractiveMode
	command, output, err := p.command(context.Background(), interactive)
	if err != nil {
		return credential{}, err
	}
	if !interactive {
		command.Stdin = strings.NewReader("")
	}
	if err := terminal(command); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return credential{}, p.failure("failed (%v)", err)
	}
	return p.parse(output.Bytes())
}

func (p *Plugin) parse(output []byte) (credential, error) {
	var answer clientauthentication.ExecCredential
	// The decoder's error could quote a token.
	if _, _, err := codecs.UniversalDecoder().Decode(output, nil, &answer); err != nil || answer.Status == nil {
		return credential{}, p.failure("did not print an ExecCredential")
	}
	status := answer.Status
	result := credential{token: status.Token}
	if status.ExpirationTimestamp != nil {
		result.expires = status.ExpirationTimestamp.Time
	}
	if status.Token == "" || status.ClientCertificateData != "" {
		certificate, err := tls.X509KeyPair([]byte(status.ClientCertificateData), []byte(status.ClientKeyData))
		if err != nil {
			return credential{}, p.failure("gave neither a token nor a certificate with its key")
		}
		result.certificate = &certificate
	}
	return result, nil
}

// remarks collects what a plugin says on its standard error.
type remarks struct {
	text  []byte
	first func()
}

func (r *remarks) Write(data []byte) (int, error) {
	if r.text == nil && r.first != nil {
		r.first()
	}
	const most = 4096
	r.text = append(r.text, data...)
	r.text = r.text[max(len(r.text)-most, 0):]
	return len(data), nil
}

// last gives the last line as the end of a message.
func (r *remarks) last() string {
	text := bytes.TrimSpace(r.text)
	if len(text) == 0 {
		return ""
	}
	return ": " + string(text[bytes.LastIndexByte(text, '\n')+1:])
}

// Attached is the Terminal of a command that draws nothing itself.
func Attached(command *exec.Cmd) error {
	if command.Stdin == nil {
		command.Stdin = os.Stdin
	}
	command.Stderr = os.Stderr
	return command.Run()
}
