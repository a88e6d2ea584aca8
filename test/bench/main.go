// Command bench measures podmend beside k9s on real API servers, and prints the tables of docs/performance.md.
// Run it with make bench.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/test/fleet"
)

var (
	podmendPath  = flag.String("podmend", "bin/podmend", "the binary to measure")
	k9sPath      = flag.String("k9s", ".tools/k9s/bin/k9s", "the k9s to measure beside it")
	baselinePath = flag.String("baseline", ".tools/baseline/podmend", "the earlier podmend to measure beside it")
	only         = flag.String("only", "dumps,baseline,vpn,k9s,storm", "the parts to measure")
	smallPods    = flag.Int("small", 3_000, "pods in the smaller cluster")
	largePods    = flag.Int("large", 30_000, "pods in the larger cluster")
	span         = flag.Duration("span", 20*time.Second, "how long to watch a UI, idle and then for twice that under churn")
	soak         = flag.Duration("soak", 0, "instead, keep podmend under churn and a log flood on the larger cluster for this long")
	keep         = flag.Bool("keep", false, "leave the API servers up, and use them again next time; the one that had a storm is stopped")
	loadOnly     = flag.Bool("load", false, "only start and fill the API servers; implies -keep")
)

// Each cluster has its own port.
const smallPort, largePort, plainPort = 16551, 16552, 16553

// scratch is the folder for all that a run writes.
var scratch string

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if scratch, err = os.MkdirTemp("", "bench-"); err == nil {
		err = errors.Join(run(ctx), os.RemoveAll(scratch))
	}
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	small, large := fleet.Fleet{Pods: *smallPods, Now: time.Now()}, fleet.Fleet{Pods: *largePods, Now: time.Now()}
	plain := large
	plain.Plain = true
	if *soak > 0 {
		return withServer(ctx, large, largePort, func(s *server) error { return s.soak(ctx, *soak) })
	}
	if wanted("dumps") && !*loadOnly {
		if err := measureDumps(ctx, large); err != nil {
			return err
		}
	}
	var smaller result
	return errors.Join(
		measureOn(ctx, plain, plainPort, part{"baseline", (*server).besideBaseline}),
		measureOn(ctx, small, smallPort, part{"vpn", (*server).overVPN}, part{"k9s", func(s *server, ctx context.Context) (err error) {
			smaller, err = s.measure(ctx)
			return err
		}}),
		measureOn(ctx, large, largePort, part{"k9s", func(s *server, ctx context.Context) error {
			larger, err := s.measure(ctx)
			if err == nil {
				printTables(smaller, larger)
			}
			return err
		}}, part{"storm", (*server).inAStorm}),
	)
}

// A part measures one thing on a server, and prints its table.
type part struct {
	name    string
	measure func(*server, context.Context) error
}

func wanted(name string) bool { return slices.Contains(strings.Split(*only, ","), name) }

// measureOn starts a server only if a part that is wanted needs it.
func measureOn(ctx context.Context, held fleet.Fleet, port int, parts ...part) error {
	if parts = slices.DeleteFunc(parts, func(p part) bool { return !wanted(p.name) }); len(parts) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	return withServer(ctx, held, port, func(s *server) error {
		for _, p := range parts {
			log.Printf("%s, at %d pods", p.name, s.Pods)
			if err := p.measure(s, ctx); err != nil {
				return fmt.Errorf("%s, at %d pods: %w", p.name, s.Pods, err)
			}
		}
		return nil
	})
}
