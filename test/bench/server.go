package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/podmend/podmend/test/fleet"
)

// server is an API server from test/rig that holds a fleet.
type server struct {
	fleet.Fleet
	name, port, kubeconfig string
	config                 *rest.Config
	client                 kubernetes.Interface
	// spoilt is set once it no longer holds the fleet as it was loaded.
	spoilt bool
}

func withServer(ctx context.Context, held fleet.Fleet, port int, use func(*server) error) (err error) {
	s := &server{Fleet: held, name: fmt.Sprint(cmp.Or(os.Getenv("RIG_NAME"), "podmend"), "-bench-", held.Pods), port: strconv.Itoa(port)}
	if held.Plain {
		s.name += "-plain"
	}
	s.kubeconfig = filepath.Join("/var/tmp", s.name, "kubeconfig")
	if err = s.start(ctx); err != nil {
		return errors.Join(err, s.rig("down"))
	}
	if *loadOnly {
		return nil
	}
	if err = use(s); !*keep || s.spoilt {
		err = errors.Join(err, s.rig("down"))
	}
	return err
}

func (s *server) rig(args ...string) error {
	command := exec.Command("test/rig/rig", args...)
	command.Env, command.Stderr = append(os.Environ(), "RIG_NAME="+s.name, "RIG_PORT="+s.port), os.Stderr
	return command.Run()
}

func (s *server) connect() (err error) {
	if s.config, err = clientcmd.BuildConfigFromFlags("", s.kubeconfig); err != nil {
		return err
	}
	s.config.QPS, s.config.DisableCompression, s.config.ContentType = -1, true, runtime.ContentTypeProtobuf
	s.client, err = kubernetes.NewForConfig(s.config)
	return err
}

func (s *server) start(ctx context.Context) error {
	if _, err := os.Stat(s.kubeconfig); err == nil {
		return s.connect()
	}
	if err := s.rig("up", "0"); err != nil {
		return err
	}
	if err := s.connect(); err != nil {
		return err
	}
	log.Printf("loading %d pods, and %d custom objects of %d kinds", s.Pods, s.Resources(), s.Kinds())
	if err := s.Load(ctx, s.client); err != nil {
		return err
	}
	untyped, err := dynamic.NewForConfig(s.config)
	if err != nil {
		return err
	}
	if err := s.LoadCustom(ctx, untyped); err != nil {
		return err
	}
	return awaitIdle(ctx)
}

// awaitIdle waits until the machine is at rest. A server that has just been loaded stays busy for a while, and shares its cores.
func awaitIdle(ctx context.Context) error {
	const span, atRest, longest = 10 * time.Second, 0.3, 5 * time.Minute
	for began := time.Now(); time.Since(began) < longest; {
		before, err := idleSeconds()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(span):
		}
		after, _ := idleSeconds()
		if busy := float64(goruntime.NumCPU()) - (after-before)/span.Seconds(); err != nil || busy < atRest {
			log.Printf("at rest after %s", time.Since(began).Round(time.Second))
			return err
		}
	}
	log.Print("the machine has not come to rest; measuring all the same")
	return nil
}

// idleSeconds sums the time that the cores have been idle.
func idleSeconds() (idle float64, err error) {
	text, err := os.ReadFile("/proc/uptime")
	if err == nil {
		_, err = fmt.Sscan(string(text), new(float64), &idle)
	}
	return idle, err
}
