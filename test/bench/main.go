// Command bench measures podmend beside k9s on real API servers, and prints the tables of docs/performance.md.
// Run it with make bench.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/podmend/podmend/test/fleet"
)

var (
	podmendPath = flag.String("podmend", "bin/podmend", "the binary to measure")
	k9sPath     = flag.String("k9s", ".tools/k9s/bin/k9s", "the k9s to measure beside it")
	smallPods   = flag.Int("small", 3_000, "pods in the smaller cluster")
	largePods   = flag.Int("large", 30_000, "pods in the larger cluster")
	span        = flag.Duration("span", 20*time.Second, "how long to watch a UI, idle and then under churn")
	soak        = flag.Duration("soak", 0, "instead, keep podmend under churn and a log flood on the larger cluster for this long")
	keep        = flag.Bool("keep", false, "leave the API servers up, and use them again next time")
	loadOnly    = flag.Bool("load", false, "only start and fill the API servers; implies -keep")
)

const firstPort = 16551

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	if *soak > 0 {
		return withServer(ctx, *largePods, firstPort+1, func(s *server) error { return s.soak(ctx, *soak) })
	}
	var results [2]result
	for i, pods := range []int{*smallPods, *largePods} {
		if err := withServer(ctx, pods, firstPort+i, func(s *server) (err error) {
			results[i], err = s.measure(ctx)
			return err
		}); err != nil {
			return fmt.Errorf("%d pods: %w", pods, err)
		}
	}
	if !*loadOnly {
		printTables(results[0], results[1])
	}
	return nil
}

// server is an API server from test/rig that holds a fleet.
type server struct {
	fleet.Fleet
	name, port string
	config     *rest.Config
	client     kubernetes.Interface
}

func withServer(ctx context.Context, pods, port int, use func(*server) error) (err error) {
	s := &server{
		Fleet: fleet.Fleet{Pods: pods, Now: time.Now()},
		name:  fmt.Sprint(cmp.Or(os.Getenv("RIG_NAME"), "podmend"), "-bench-", pods), port: strconv.Itoa(port),
	}
	if err = s.start(ctx); err != nil {
		return errors.Join(err, s.rig("down"))
	}
	if *loadOnly {
		return nil
	}
	if err = use(s); !*keep {
		err = errors.Join(err, s.rig("down"))
	}
	return err
}

func (s *server) kubeconfig() string { return filepath.Join("/var/tmp", s.name, "kubeconfig") }

func (s *server) rig(args ...string) error {
	command := exec.Command("test/rig/rig", args...)
	command.Env, command.Stderr = append(os.Environ(), "RIG_NAME="+s.name, "RIG_PORT="+s.port), os.Stderr
	return command.Run()
}

func (s *server) start(ctx context.Context) error {
	_, absent := os.Stat(s.kubeconfig())
	if absent != nil {
		if err := s.rig("up", "0"); err != nil {
			return err
		}
	}
	config, err := clientcmd.BuildConfigFromFlags("", s.kubeconfig())
	if err != nil {
		return err
	}
	s.config = config
	config.QPS, config.DisableCompression, config.ContentType = -1, true, runtime.ContentTypeProtobuf
	if s.client, err = kubernetes.NewForConfig(config); err != nil || absent == nil {
		return err
	}
	log.Printf("loading %d pods, and %d custom objects of %d kinds", s.Pods, s.Resources(), s.Kinds())
	if err := s.Load(ctx, s.client); err != nil {
		return err
	}
	untyped, err := dynamic.NewForConfig(config)
	if err != nil {
		return err
	}
	return s.LoadCustom(ctx, untyped)
}
