package iam

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// UnknownMember stands, when planning ahead, for a member whose name is not yet
// known. Apply refuses it.
const UnknownMember = "(known after apply)"

// Values are the attributes of every resource type. A Member has one binding with
// one member, and an Audit has one audit config.
type Values struct {
	Bindings     []Binding     `json:"bindings,omitempty"`
	AuditConfigs []AuditConfig `json:"auditConfigs,omitempty"`
}

// A Binding gives a role to members.
type Binding struct {
	Role      string     `json:"role"`
	Members   []string   `json:"members,omitempty"`
	Condition *Condition `json:"condition,omitempty"`
}

// A Condition limits when a binding holds.
type Condition struct {
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	Expression  string `json:"expression"`
}

// An AuditConfig says what one service logs.
type AuditConfig struct {
	Service         string           `json:"service"`
	AuditLogConfigs []AuditLogConfig `json:"auditLogConfigs,omitempty"`
}

// An AuditLogConfig turns on one type of log.
type AuditLogConfig struct {
	LogType         string   `json:"logType"`
	ExemptedMembers []string `json:"exemptedMembers,omitempty"`
}

// ParseValues reads an engine object. Other attributes are ignored.
func ParseValues(o engine.Object) (Values, error) {
	var v Values
	text, err := json.Marshal(o)
	if err == nil {
		err = json.Unmarshal(text, &v)
	}
	if err != nil {
		return v, engine.Mark(fmt.Errorf("reading IAM values: %w", err), engine.ErrInvalid)
	}
	return v, nil
}

// Object gives v as an engine object, sorted and without repeats.
func (v Values) Object() engine.Object {
	var o engine.Object
	_ = json.Unmarshal(v.encode(), &o) // It decodes what was just encoded.
	return o
}

// Shares names each grant of v. Two spellings of one grant have one name.
func (v Values) Shares() []string {
	var shares []string
	for _, g := range grantsOf(v.Bindings).sorted() {
		shares = append(shares, g.share())
	}
	return shares
}

func (v Values) encode() []byte {
	return encode(Values{grantsOf(v.Bindings).bindings(), sortedAudits(v.AuditConfigs)})
}

// encode is for the package's own types, which always have a JSON form.
func encode(v any) []byte {
	text, _ := json.Marshal(v)
	return text
}

// A slot is what makes two bindings the same one: a role and a condition.
type slot struct {
	role      string
	condition Condition
}

func (b Binding) slot() slot {
	s := slot{role: b.Role}
	if b.Condition != nil {
		s.condition = *b.Condition
	}
	return s
}

func (s slot) binding(members ...string) Binding {
	b := Binding{Role: s.role, Members: members}
	if s.condition != (Condition{}) {
		b.Condition = &s.condition
	}
	return b
}

func (s slot) compare(o slot) int {
	return cmp.Or(
		cmp.Compare(s.role, o.role),
		cmp.Compare(s.condition.Title, o.condition.Title),
		cmp.Compare(s.condition.Expression, o.condition.Expression),
		cmp.Compare(s.condition.Description, o.condition.Description))
}

func (s slot) String() string {
	c := s.condition
	switch {
	case c == (Condition{}):
		return s.role
	case c.Description == "":
		return fmt.Sprintf("%s if %s (%s)", s.role, c.Expression, c.Title)
	}
	return fmt.Sprintf("%s if %s (%s: %s)", s.role, c.Expression, c.Title, c.Description)
}

// A grant is one member of one binding. Its member is folded.
type grant struct {
	slot
	member string
}

// share is a stored format: digests of it are kept in status.
func (g grant) share() string {
	c := g.condition
	return "v1 " + strings.Join([]string{
		strconv.Quote(g.role), strconv.Quote(g.member), strconv.Quote(c.Title), strconv.Quote(c.Expression), strconv.Quote(c.Description),
	}, " ")
}

// living gives the grant that g was before the cloud marked its member deleted.
func (g grant) living() grant {
	if member, ok := strings.CutPrefix(g.member, "deleted:"); ok {
		g.member, _, _ = strings.Cut(member, "?uid=")
	}
	return g
}

// fold gives the form in which members are compared. The cloud may change the
// case of an email address or a domain; in other principals case has meaning.
func fold(member string) string {
	typ, name, _ := strings.Cut(strings.TrimPrefix(member, "deleted:"), ":")
	switch typ {
	case "user", "group", "serviceAccount", "domain":
		return strings.TrimSuffix(member, name) + strings.ToLower(name)
	}
	return member
}

// grants maps each grant to the spelling of its member.
type grants map[grant]string

func grantsOf(bindings []Binding) grants {
	set := grants{}
	for _, b := range bindings {
		for _, member := range b.Members {
			set[grant{b.slot(), fold(member)}] = member
		}
	}
	return set
}

func (set grants) has(g grant) bool {
	_, ok := set[g]
	return ok
}

// covers reports whether g is in the set, or is the deleted form of one that is.
func (set grants) covers(g grant) bool { return set.has(g) || set.has(g.living()) }

func (set grants) where(keep func(grant) bool) grants {
	kept := grants{}
	for g, member := range set {
		if keep(g) {
			kept[g] = member
		}
	}
	return kept
}

func (set grants) sorted() []grant {
	list := make([]grant, 0, len(set))
	for g := range set {
		list = append(list, g)
	}
	slices.SortFunc(list, func(a, b grant) int { return cmp.Or(a.compare(b.slot), cmp.Compare(a.member, b.member)) })
	return list
}

func (set grants) bindings() []Binding {
	var list []Binding
	for _, g := range set.sorted() {
		if len(list) == 0 || list[len(list)-1].slot() != g.slot {
			list = append(list, g.binding())
		}
		last := &list[len(list)-1]
		last.Members = append(last.Members, set[g])
	}
	return list
}

// sortedAudits joins repeated services and log types, as the cloud does when it
// acts on them, and drops a service that logs nothing.
func sortedAudits(configs []AuditConfig) []AuditConfig {
	type entry struct {
		service string
		log     AuditLogConfig
	}
	var entries []entry
	for _, c := range configs {
		for _, log := range c.AuditLogConfigs {
			entries = append(entries, entry{c.Service, log})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.service, b.service), cmp.Compare(a.log.LogType, b.log.LogType))
	})
	var sorted []AuditConfig
	for _, e := range entries {
		if len(sorted) == 0 || sorted[len(sorted)-1].Service != e.service {
			sorted = append(sorted, AuditConfig{Service: e.service})
		}
		c := &sorted[len(sorted)-1]
		if n := len(c.AuditLogConfigs); n == 0 || c.AuditLogConfigs[n-1].LogType != e.log.LogType {
			c.AuditLogConfigs = append(c.AuditLogConfigs, AuditLogConfig{LogType: e.log.LogType})
		}
		log := &c.AuditLogConfigs[len(c.AuditLogConfigs)-1]
		members := append(log.ExemptedMembers, e.log.ExemptedMembers...)
		slices.SortStableFunc(members, func(a, b string) int { return cmp.Compare(fold(a), fold(b)) })
		log.ExemptedMembers = slices.CompactFunc(members, SameMember)
	}
	return sorted
}

// SameMember reports whether two spellings name one member.
func SameMember(a, b string) bool { return fold(a) == fold(b) }

// logsOf gives what one service logs, sorted.
func logsOf(configs []AuditConfig, service string) []AuditLogConfig {
	for _, c := range sortedAudits(configs) {
		if c.Service == service {
			return c.AuditLogConfigs
		}
	}
	return nil
}

func sameLogs(a, b []AuditLogConfig) bool {
	return slices.EqualFunc(a, b, func(a, b AuditLogConfig) bool {
		return a.LogType == b.LogType && slices.EqualFunc(a.ExemptedMembers, b.ExemptedMembers, SameMember)
	})
}
