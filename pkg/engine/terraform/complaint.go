package terraform

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/text/redact"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/wire"
)

// The protocol has no error codes, so a diagnostic's text is all there is to go
// by. A status must follow a word that announces it: names hold numbers too.
const statusIs = `\b(error|status|statuscode|code|http|http/[\d.]+|response|got)\b["':= (]{1,4}`

var (
	throttled = regexp.MustCompile(`(?i)` + statusIs + `429\b|too ?many ?requests|rate ?limit ?exceeded|rate_limit_exceeded|` +
		`resource_?exhausted|quota exceeded for quota|rate exceeded|requestlimitexceeded|` +
		`throttl(ing|ed)exception|api error (throttling|requestthrottled|slowdown)\b|throughputexceeded|priorrequestnotcomplete`)

	// firstStatus splits a text at the first HTTP status that it gives.
	firstStatus = regexp.MustCompile(`(?is)^(.*?)` + statusIs + `([1-5]\d\d)\b`)
	// createCall and laterCall say which call the words before a status are about.
	createCall = regexp.MustCompile(`(?i)\b(creat|insert)(e|ing)?\b`)
	laterCall  = regexp.MustCompile(`(?i)\b(wait|poll|read|retriev|updat|patch|sett|delet|decod)(e|ing)?\b|\b(after|during|operation failed)\b`)

	// nameTaken matches the answer to a creation whose name another resource has.
	nameTaken = regexp.MustCompile(`(?i)` + statusIs + `409\b|already exists|still in use`)

	missing = regexp.MustCompile(`(?i)` + statusIs + `404\b|\b404 not found|code = notfound`)

	unreachable = regexp.MustCompile(`(?i)\b(dial|read|write) tcp\b|\bproxyconnect\b|client\.timeout|handshake timeout|: (unexpected )?EOF\b|` +
		`"URL": context deadline exceeded`)

	// signIn matches a failure to get a token, whose 404 is not about the resource.
	signIn = regexp.MustCompile(`(?i)oauth2|impersonat|credentials|\btoken\b|authoriz|authenticat|\b(get|post) "URL"`)
)

// A complaint is a provider's answer that a call failed.
type complaint struct {
	// text is free of secrets. The flags were read from the original.
	text               string
	throttled, missing bool
	unreachable        bool
	// status is the first HTTP status in the text, or 0.
	status int
	// rejected is set if the create call itself got a 400, 403 or 404, and taken if
	// it found the name in use. Any other text leaves the outcome unknown.
	rejected, taken bool
}

// newComplaint classifies the provider's own words. The names are what the user
// or the cloud chose, which the text may quote.
func newComplaint(diagnostics []wire.Diagnostic, secrets []string, names ...string) *complaint {
	raw := render(diagnostics)
	words := withoutNames(raw, names)
	c := &complaint{
		text: redact.Text(raw, secrets), throttled: throttled.MatchString(words), unreachable: unreachable.MatchString(words),
	}
	lead := words
	if m := firstStatus.FindStringSubmatch(words); m != nil {
		lead = m[1]
		c.status, _ = strconv.Atoi(m[3])
	}
	if len(diagnostics) != 1 {
		return c
	}
	if !laterCall.MatchString(lead) {
		c.rejected = createCall.MatchString(lead) && slices.Contains([]int{400, 403, 404}, c.status)
		c.taken = nameTaken.MatchString(words)
	}
	// Helm's last cause has no HTTP status.
	c.missing = strings.HasSuffix(raw, ": release: not found") ||
		missing.MatchString(words) && !signIn.MatchString(words) && !c.throttled
	return c
}

func (c *complaint) Error() string   { return c.text }
func (c *complaint) HTTPStatus() int { return c.status }

func (c *complaint) Is(target error) bool {
	return c.throttled && target == engine.ErrThrottled || c.unreachable && target == engine.ErrUnreachable
}

// reportsAbsence reports whether err is the provider saying "not found".
func reportsAbsence(err error) bool {
	var c *complaint
	return errors.As(err, &c) && c.missing
}

// refused reports whether err shows that a creation made nothing. A name in use
// shows that only if the user chose the ID: otherwise the provider's own resend may
// have met the resource that its first try made.
func refused(err error, userNamed bool) bool {
	var c *complaint
	return errors.Is(err, wire.ErrNotSent) || errors.As(err, &c) && (c.rejected || c.taken && userNamed)
}

// namedKey matches the nested attribute that SDK v2's own words are about.
var namedKey = regexp.MustCompile(`^(?:expected |The argument "|")(\w+(?:\.\w+)+)\b`)

// pathOf prefers the attribute that the text names. Deep in blocks, SDK v2 gives a fault the
// path of any of its siblings, and another each time.
func pathOf(d wire.Diagnostic) []string {
	for _, text := range []string{d.Summary, d.Detail} {
		if m := namedKey.FindStringSubmatch(text); m != nil && len(d.Path) > 1 && strings.HasPrefix(m[1], d.Path[0]+".") {
			return strings.Split(m[1], ".")
		}
	}
	return d.Path
}

func render(diagnostics []wire.Diagnostic) string {
	var lines []string
	for _, d := range diagnostics {
		parts := []string{strings.Join(pathOf(d), "."), strings.TrimSpace(d.Summary), strings.TrimSpace(d.Detail)}
		lines = append(lines, strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": "))
	}
	slices.Sort(lines) // Providers give them in any order, and a message that varies causes writes.
	return strings.Join(slices.Compact(lines), "; ")
}
