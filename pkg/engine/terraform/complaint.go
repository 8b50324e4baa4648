package terraform

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/redact"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/wire"
)

// The protocol has no error codes, so a diagnostic's text is all there is to go
// by. A status must follow a word that announces it: names hold numbers too.
const statusIs = `\b(error|status|statuscode|code|http|http/[\d.]+|response|got)\b["':= (]{1,4}`

var (
	throttled = regexp.MustCompile(`(?i)` + statusIs + `429\b|too ?many ?requests|rate ?limit ?exceeded|rate_limit_exceeded|` +
		`resource_?exhausted|quota exceeded for quota|rate exceeded|throttlingexception|requestlimitexceeded`)

	// doubtful matches a failure after which the request may yet have taken effect.
	doubtful = regexp.MustCompile(`(?i)` + statusIs + `(5\d\d|408|499)\b|\b5\d\d (internal|bad gateway|service|gateway)|` +
		`internal (server )?error|backenderror|code = (unavailable|internal|unknown|aborted|deadlineexceeded)|` +
		`\beof\b|connection (reset|closed|lost)|closed (network |idle )?connection|broken pipe|bad connection|stream error|goaway|transport is closing|` +
		`timed out|timeout (while|awaiting|exceeded)|(i/o|handshake|gateway|request) timeout|deadline exceeded|cancell?ed|` +
		`\b(wait(ing)?|polling) (for|to|on|after|until)\b|(error|failed|unable)( to| while| when)? (wait|poll|read|retriev|decod|unmarshal|pars(e|ing) (the )?response)|` +
		`\b(after|during) creat|\bretrieving\b|invalid character|didn't contain|inconsistent result|missing resource identity`)

	missing = regexp.MustCompile(`(?i)` + statusIs + `404\b|\b404 not found|code = notfound|\brelease: not found`)

	// signIn matches a failure to get a token, whose 404 is not about the resource.
	signIn = regexp.MustCompile(`(?i)oauth2|impersonat|credentials|\btoken\b|authoriz|authenticat|\b(get|post) "https?:`)
)

// A complaint is a provider's answer that a call failed.
type complaint struct {
	// text is free of secrets. The flags were read from the original.
	text                         string
	throttled, doubtful, missing bool
}

func newComplaint(diagnostics []wire.Diagnostic, secrets []string) *complaint {
	raw := render(diagnostics)
	c := &complaint{text: redact.Text(raw, secrets), throttled: throttled.MatchString(raw), doubtful: doubtful.MatchString(raw)}
	// A last cause in these bare words is no HTTP status, whatever the resource is called.
	aboutSignIn := signIn.MatchString(raw) && !strings.HasSuffix(raw, ": not found")
	c.missing = missing.MatchString(raw) && !aboutSignIn && !c.throttled && len(diagnostics) == 1
	return c
}

func (c *complaint) Error() string { return c.text }

func (c *complaint) Is(target error) bool { return c.throttled && target == engine.ErrThrottled }

// reportsAbsence reports whether err is the provider saying "not found".
func reportsAbsence(err error) bool {
	var c *complaint
	return errors.As(err, &c) && c.missing
}

// refused reports whether err shows that a creation cannot have happened.
func refused(err error) bool {
	var c *complaint
	return errors.Is(err, wire.ErrNotSent) || errors.As(err, &c) && !c.doubtful
}

func render(diagnostics []wire.Diagnostic) string {
	var lines []string
	for _, d := range diagnostics {
		parts := []string{strings.Join(d.Path, "."), strings.TrimSpace(d.Summary), strings.TrimSpace(d.Detail)}
		lines = append(lines, strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": "))
	}
	slices.Sort(lines) // Providers give them in any order, and a message that varies causes writes.
	return strings.Join(slices.Compact(lines), "; ")
}
