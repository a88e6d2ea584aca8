package probes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/custom"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/vendors"
)

var resourceFacts = []Term{
	{"failing", "the kind and name of the resource"},
	{"failingKind", "its kind alone"},
	{"reason", "its controller's reason"},
	{"message", "its controller's message, with that of its latest Warning event"},
	{"said", "what its status says, in one line"},
	{"lasted", "for how long, if that is known"},
}

func init() {
	register("resource-ailing", "The custom resource says that it fails, is not ready, or is still at work.", resourceAiling).
		setsAll(resourceFacts)
	register("resource-overdue", "The resource fails, or has been unready or at work for too long.", resourceOverdue).
		tells("failed", "It tells of a failure, or is not ready").
		tells("stalled", "It is still at work, with no word of a failure").
		sets("stalled", "for how long it has been at work, if that is all that is wrong").
		sets("passing", "the words of its message, if they tell of an error that may pass")
	register("resource-role", "The resource plays a known part. Suspects the one to change: itself, or what it is a step of.",
		resourceRole).
		tells(string(vendors.IssuesCertificates), "It has a part in issuing a certificate").
		tells(string(vendors.SyncsSecrets), "It fills a Secret from elsewhere").
		tells(string(vendors.SyncsFromSource), "It applies what a repository holds").
		tells(string(vendors.InstallsCharts), "It installs a Helm chart").
		tells(string(vendors.Listens), "It is a Gateway, or a Gateway's class").
		tells(string(vendors.ProvisionsNodes), "It provides nodes").
		tells("other", "None of these")
	register("owner-ailing", "A custom resource that owns the object is unwell. Suspects it.", ownerAiling)
}

const (
	// usualPatience is how long work may take where nothing is known of the kind. A cloud's database takes a quarter of an hour to make.
	usualPatience = 30 * time.Minute
	// A run that failed is news for freshFailure, and history after staleAfter.
	freshFailure = time.Hour
)

func resourceAiling(q Query, resource *cluster.Resource) Result {
	health := resource.Health
	if !health.State.Ailing() || resource.Vendor().Role == vendors.Routes || health.Ended && q.View.Lasted(health.Since, staleAfter) {
		return no()
	}
	if resource.Vendor().Step && q.supersededStep(resource) {
		return no(q.status(resource, "it is an earlier attempt"))
	}
	result := q.account(resource)
	if health.Ended && q.View.Lasted(health.Since, freshFailure) {
		return result.rated(finding.Info)
	}
	return result
}

// account answers yes with what a resource says of itself.
func (q Query) account(resource *cluster.Resource) Result {
	health := resource.Health
	says := health.Says
	if health.Part != "" {
		says = "for " + health.Part + ", " + says
	}
	told := says
	if health.Reason != "" && !strings.HasSuffix(says, health.Reason) {
		told += " (" + health.Reason + ")"
	}
	seen := q.status(resource, "%s", strings.TrimSuffix(told+": "+health.Message, ": "))
	seen.Time = health.Since
	result, message := yes(seen), health.Message
	if event := q.warningBehind(resource); event != nil && !strings.Contains(message, event.Message) {
		// Some controllers keep the real error out of the status.
		if result = result.and(q.event(event)); !repeats(event.Message, message) {
			message = strings.TrimPrefix(message+": "+event.Message, ": ")
		}
	}
	said := cmp.Or(q.gist(firstError(q.Secrets.Text(message))), q.quote(told, 120))
	if message != "" && health.Part != "" {
		said = q.quote(health.Part, 60) + ": " + said
	}
	result = result.with("failing", resource.Kind+" "+resource.Name).with("failingKind", resource.Kind).
		with("reason", q.quote(health.Reason, 80)).
		with("message", message).with("said", said).since(health.Since).showing(stateWord(q, health))
	if q.View.Lasted(health.Since, time.Second) {
		result = result.with("lasted", span(q.View.Now().Sub(health.Since)))
	}
	return result
}

var nextError = regexp.MustCompile(`\n\s*\w|,[A-Za-z]+ `)

// firstError gives the first of the errors that a long message joins together. The others often follow from it.
func firstError(message string) string {
	const least, fits = 60, 240
	if len(message) <= fits {
		return message
	}
	if at := nextError.FindStringIndex(message[least:]); at != nil {
		return message[:least+at[0]] + " (and more)"
	}
	return message
}

// repeats reports whether an event only says again what a status says at length.
func repeats(event, status string) bool {
	const telling = 48
	return len(status) > telling && strings.Contains(event, status[len(status)-telling:]) || len(status) > 2*telling
}

func stateWord(q Query, health custom.Health) string {
	if health.Reason != "" && !strings.Contains(health.Reason, " ") {
		return q.quote(health.Reason, 40)
	}
	if health.State == custom.Working {
		return "at work"
	}
	return health.State.String()
}

// supersededStep reports whether an attempt at its owner's work no longer matters, or is part of one that does not.
func (q Query) supersededStep(step *cluster.Resource) bool {
	for _, ancestor := range q.View.Ancestors(step) {
		whole, ok := ancestor.(*cluster.Resource)
		if !ok || !step.Vendor().Step {
			return false
		}
		if !whole.Health.State.Ailing() || q.repeated(step) {
			return true
		}
		step = whole
	}
	return false
}

// repeated reports whether a step's owner has made a later one.
func (q Query) repeated(step *cluster.Resource) bool {
	owner, _ := cluster.Controller(step)
	const together = 30 * time.Second // an Order has a Challenge for each name
	siblings := q.View.ResourcesIn(step.GroupVersionKind().GroupKind(), step.Namespace)
	return !owner.IsZero() && slices.ContainsFunc(siblings, func(later *cluster.Resource) bool {
		other, _ := cluster.Controller(later)
		return other == owner && later.CreationTimestamp.Sub(step.CreationTimestamp.Time) > together
	})
}

func resourceOverdue(q Query, resource *cluster.Resource) Result {
	health := resource.Health
	passing := ""
	if signature := vendors.Topic("retry").Match("", q.Facts["message"]); signature != nil {
		passing = q.quote(signature.Pattern.FindString(q.Facts["message"]), 60)
	}
	overdue := yes().as("failed").with("passing", passing)
	// Where its age is not known, what it says is all that there is to go by.
	settled := health.Since.IsZero() || q.View.ClockInferred || q.View.Elapsed(health.Since, settlingTime)
	switch patience := cmp.Or(resource.Vendor().Patience, usualPatience); {
	case health.State == custom.Failing, health.State == custom.Unready && settled:
		return overdue
	case health.State != custom.Working:
	case settled && (q.Facts["missing"] != "" || q.currentWarning(resource) != nil):
		return overdue
	case q.View.Lasted(health.Since, patience):
		return overdue.as("stalled").with("stalled", span(q.View.Now().Sub(health.Since)))
	}
	return no(q.status(resource, "it has not been so for long"))
}

func resourceRole(q Query, resource *cluster.Resource) Result {
	whole := resource
	for _, ancestor := range q.View.Ancestors(resource) {
		if owner, ok := ancestor.(*cluster.Resource); ok && whole.Vendor().Step {
			whole = owner
		}
	}
	role := resource.Vendor().Role
	if role == "" && len(resource.Secrets) > 0 && strings.HasSuffix(resource.Kind, "Secret") {
		role = vendors.SyncsSecrets
	}
	if role == "" || role == vendors.Routes || role == vendors.SetsUpNetwork {
		role = "other"
	}
	result := yes().as(string(role)).suspecting(cluster.RefOf(whole)).
		aside(q.spec(resource, "it is of kind %s, in %s", resource.Kind, resource.Group()))
	if role == vendors.Listens && resource.Namespace == "" {
		result = result.rated(finding.Warning) // a class may be one that no Gateway uses
	}
	if q.Facts["stalled"] != "" && resource.Vendor().Patience == 0 {
		return result.only(finding.Possible) // nobody knows how long its work takes
	}
	return result
}

func ownerAiling(q Query, object cluster.Object) Result {
	for _, ancestor := range q.View.Ancestors(object) {
		if owner, ok := ancestor.(*cluster.Resource); ok && owner.Health.State.Ailing() {
			return yes(q.summary(owner)).suspecting(cluster.RefOf(owner))
		}
	}
	return no(q.status(object, "no custom resource that is unwell owns it"))
}

// summary is evidence of how another resource is.
func (q Query) summary(resource *cluster.Resource) finding.Evidence {
	return q.status(resource, "%s %s: %s", resource.Kind, resource.Name, cmp.Or(resource.Health.Says, "it has no status"))
}

// ailingResource gives an object if it is a custom resource that ails, or else nil.
func ailingResource(object cluster.Object) *cluster.Resource {
	if resource, ok := object.(*cluster.Resource); ok && resource.Health.State.Ailing() {
		return resource
	}
	return nil
}
