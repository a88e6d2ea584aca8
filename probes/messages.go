package probes

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/health"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

var saidFact = Term{"said", "Kubernetes' own reason, without the wrappers that any such message has"}

func init() {
	register("reason-given", "Kubernetes gives a reason, whether or not a guide knows it.", reasonGiven).setsAll([]Term{saidFact})
	register("passing-error", "The message is one that mostly passes by itself, and the trouble is under two minutes old.", passingError)
}

// settlingTime is how long whatever passes by itself may take.
const settlingTime = health.StartAllowance

func (q Query) lately(moment time.Time) bool { return !q.View.Elapsed(moment, settlingTime) }

// reading answers yes, with the meaning and the captured facts, if a topic has a signature for a message.
func reading(topic, reason, message string) Result {
	if signature := vendors.Topic(topic).Match(reason, message); signature != nil {
		return signed(signature, message)
	}
	return no()
}

// agreedIf caps what rests on a message at likely, unless the objects bear it out.
func (r Result) agreedIf(objectsAgree bool) Result {
	if objectsAgree {
		return r
	}
	return r.only(finding.Likely)
}

var wrappers = regexp.MustCompile(strings.Join([]string{
	`^\(combined from similar events\): `,
	`rpc error: code = \w+ desc = `,
	`Failed (to )?create pod sandbox: `,
	`Error creating: `,
	`^one or more objects failed to apply, reason: `,
	`pods "[^"]*" is forbidden: `,
	`Pod was rejected: `,
	`Back-off pulling image "[^"]*"(: ErrImagePull: |: )?`,
	`[Ff]ailed to (pull and unpack image|pull image|resolve reference|inspect image) "[^"]*": `,
	` "[0-9a-f]{64}"`,
}, "|"))

// gist fits a message into a summary.
func (q Query) gist(message string) string {
	return q.quote(wrappers.ReplaceAllString(message, ""), 240)
}

func reasonGiven(q Query, object cluster.Object) Result {
	said := cmp.Or(q.Facts["said"], q.gist(q.Facts["message"]), q.Facts["reason"])
	if said == "" {
		return no().aside(q.status(object, "nothing says why"))
	}
	return yes().with("said", said).aside(q.status(object, "it says %q", said))
}

func passingError(q Query, object cluster.Object) Result {
	if reading("passing", q.Facts["reason"], q.Facts["message"]).Answer != Yes {
		return no().aside(q.status(object, "it is no error that passes by itself"))
	}
	began := object.GetCreationTimestamp().Time
	switch object := object.(type) {
	case *corev1.Pod:
		began = troubleSince(object)
	case *corev1.PersistentVolumeClaim:
		began = q.provisioningBegan(object)
	default:
		if creator, _, _ := q.creator(object); creator != nil {
			began = creator.GetCreationTimestamp().Time
		}
	}
	return answer(q.lately(began)).aside(q.status(object, "it began %s ago", span(q.View.Now().Sub(began))))
}
