package terraform

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	c := &complaint{text: scrub(raw, secrets), throttled: throttled.MatchString(raw), doubtful: doubtful.MatchString(raw)}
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

// scrub hides secrets in text, in each spelling that a provider or API may give them.
func scrub(text string, secrets []string) string {
	const hidden, shortest = "(sensitive)", 4
	var forms []string
	for _, secret := range secrets {
		for _, piece := range pieces(secret) {
			forms = append(forms, spellings(piece)...)
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var long, short []string
	for _, form := range slices.Compact(forms) {
		if len(form) >= shortest {
			long = append(long, form, hidden)
		} else if form != "" {
			short = append(short, regexp.QuoteMeta(strings.ToValidUTF8(form, "\ufffd")))
		}
	}
	text = strings.NewReplacer(long...).Replace(text)
	if len(short) > 0 { // Within a word they are chance, and hiding them would give them away.
		text = regexp.MustCompile(`(^|[^\pL\pN])(?:`+strings.Join(short, "|")+`)($|[^\pL\pN])`).ReplaceAllString(text, "${1}"+hidden+"${2}")
	}
	return text
}

// pieces returns secret and those parts of it that may be quoted alone: long
// lines, the secret members of a key file, and what base64 hides.
func pieces(secret string) []string {
	const telling = 16
	found := []string{secret, strings.TrimSpace(secret)}
	var file engine.Object
	if json.Unmarshal([]byte(secret), &file) == nil {
		for _, member := range namedSecrets(file) {
			found = append(found, pieces(member)...)
		}
	} else if decoded, err := base64.StdEncoding.DecodeString(secret); err == nil && len(decoded) >= 6 {
		found = append(found, pieces(string(decoded))...)
	}
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= telling {
			found = append(found, line)
		}
	}
	return found
}

func spellings(s string) []string {
	if s == "" {
		return nil
	}
	quoted := strconv.Quote(s)
	inJSON, _ := json.Marshal(s)
	return []string{
		s, quoted[1 : len(quoted)-1], string(inJSON[1 : len(inJSON)-1]), url.QueryEscape(s), url.PathEscape(s),
		strings.ReplaceAll(s, "'", "''"), base64.RawStdEncoding.EncodeToString([]byte(s)), base64.RawURLEncoding.EncodeToString([]byte(s)),
	}
}
