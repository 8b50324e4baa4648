package google

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// emptyPolicyEtag is the etag of a policy that was never set.
const emptyPolicyEtag = "ACAB"

// A policy is an IAM policy. A stored one is replaced, never changed.
type policy struct {
	Version      int               `json:"version,omitempty"`
	Etag         string            `json:"etag,omitempty"`
	Bindings     []binding         `json:"bindings,omitempty"`
	AuditConfigs []json.RawMessage `json:"auditConfigs,omitempty"`
}

type binding struct {
	Role      string     `json:"role"`
	Members   []string   `json:"members"`
	Condition *condition `json:"condition,omitempty"`
}

type condition struct {
	Expression  string `json:"expression,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Location    string `json:"location,omitempty"`
}

func (p *policy) conditional() bool {
	return slices.ContainsFunc(p.Bindings, func(b binding) bool { return b.Condition != nil })
}

func (s *scope) servePolicy() ([]byte, error) {
	if s.api.getter(s.target.path()) != nil && s.route.action != actTest {
		if err := s.find(); err != nil {
			return nil, err
		}
	}
	current := &policy{Etag: emptyPolicyEtag}
	if n := s.cloud.store.find(s.key()); n != nil && n.policy != nil {
		current = n.policy
	}
	switch s.route.action {
	case actGetPolicy:
		query := s.queryObject()
		version := max(toInt(query["options.requestedPolicyVersion"]), toInt(query["optionsRequestedPolicyVersion"]),
			toInt(dig(s.request, "options", "requestedPolicyVersion")))
		return current.at(version)
	case actSetPolicy:
		next, err := s.nextPolicy(current)
		if err != nil {
			return nil, err
		}
		s.cloud.store.edit(s.key()).policy = next
		return encode(next), nil
	default:
		granted := s.request["permissions"]
		if granted == nil {
			granted = s.in.Query["permissions"]
		}
		return encode(object{"permissions": granted}), nil
	}
}

func checkPolicyVersion(version int) error {
	if version != 0 && version != 1 && version != 3 {
		return invalid("Invalid policy version %d: it must be 0, 1 or 3.", version)
	}
	return nil
}

// at shows the policy to a reader of some version. Below 3, conditions hide behind altered role names.
func (p *policy) at(version int) ([]byte, error) {
	if err := checkPolicyVersion(version); err != nil {
		return nil, err
	}
	shown := *p
	if version < 3 && p.conditional() {
		shown.Version, shown.Bindings = 1, slices.Clone(p.Bindings)
		for i, b := range shown.Bindings {
			if b.Condition != nil {
				shown.Bindings[i] = binding{Role: b.Role + "_withcond_" + digitsOf(text(b.Condition), 20), Members: b.Members}
			}
		}
	}
	return encode(shown), nil
}

func (s *scope) nextPolicy(current *policy) (*policy, error) {
	body := s.request["policy"]
	if body == nil && s.request["bindings"] == nil && s.api.Schemas[s.route.Request].Fields["policy"] != nil {
		return nil, invalid("The request has no policy.")
	}
	var given policy
	if err := json.Unmarshal(encode(choose(body != nil, body, s.request)), &given); err != nil {
		return nil, invalid("Invalid policy: %v", err)
	}
	if err := checkPolicyVersion(given.Version); err != nil {
		return nil, err
	}
	if given.Etag != "" && given.Etag != current.Etag {
		return nil, stale(s.target.service.Legacy, "policy's etag")
	}
	if given.Version < 3 && (given.conditional() || given.Etag != "" && current.conditional()) {
		return nil, invalid("Specified policy version (%d) must be at least 3, since the policy has conditions.", given.Version)
	}
	next, err := s.maskPolicy(*current, given)
	if err != nil {
		return nil, err
	}
	if next.Bindings, err = s.cloud.normalise(next.Bindings); err != nil {
		return nil, err
	}
	next.Etag, next.Version = s.cloud.newEtag(), 1
	if next.conditional() {
		next.Version = 3
	}
	return &next, nil
}

// maskPolicy changes audit configs only if the mask names them, or the API has no mask.
func (s *scope) maskPolicy(next, given policy) (policy, error) {
	fallback := "bindings,etag"
	if s.api.Schemas[s.route.Request].Fields["updateMask"] == nil {
		fallback += ",auditConfigs"
	}
	for field := range strings.SplitSeq(cmp.Or(s.mask(), fallback), ",") {
		switch camel(strings.TrimSpace(field)) {
		case "bindings":
			next.Bindings = given.Bindings
		case "auditConfigs":
			next.AuditConfigs = given.AuditConfigs
		case "etag", "version":
		default:
			return next, invalid("Invalid update_mask: %q is not a field of Policy.", field)
		}
	}
	return next, nil
}

var (
	validRole   = regexp.MustCompile(`^((projects|organizations)/[^/]+/)?roles/[\w.-]+$`)
	basicRole   = regexp.MustCompile(`^roles/(owner|editor|viewer)$`)
	emailMember = regexp.MustCompile(`^(user|group|serviceAccount):[^@\s]+@[^@\s]+$`)
	otherMember = regexp.MustCompile(`^(allUsers|allAuthenticatedUsers|serviceAccount:\S+\.id\.goog\[\S+\]|` +
		`(domain|deleted|principal|principalSet|principalHierarchy|projectOwner|projectEditor|projectViewer):\S+)$`)
)

// normalise checks bindings, joins those of one role and condition, and sorts them and their members.
func (c *Cloud) normalise(given []binding) ([]binding, error) {
	var out []binding
	index := map[string]int{}
	for _, b := range given {
		if err := b.check(); err != nil {
			return nil, err
		}
		key := b.Role + text(b.Condition)
		for _, m := range b.Members {
			m, err := c.checkMember(m)
			if err != nil {
				return nil, err
			}
			if _, ok := index[key]; !ok {
				index[key], out = len(out), append(out, binding{Role: b.Role, Condition: b.Condition})
			}
			out[index[key]].Members = append(out[index[key]].Members, m)
		}
	}
	for i := range out {
		slices.Sort(out[i].Members)
		out[i].Members = slices.Compact(out[i].Members)
	}
	slices.SortStableFunc(out, func(a, b binding) int { return cmp.Compare(a.Role, b.Role) })
	return out, nil
}

func (b binding) check() error {
	switch {
	case !validRole.MatchString(b.Role) || strings.Contains(b.Role, "_withcond_"):
		return invalid("Role %q is not supported for this resource.", b.Role)
	case b.Condition == nil:
		return nil
	case b.Condition.Expression == "":
		return invalid("The condition on %s has no expression.", b.Role)
	case basicRole.MatchString(b.Role):
		return invalid("Conditions cannot be set on the basic role %s.", b.Role)
	}
	return nil
}

func (c *Cloud) checkMember(m string) (string, error) {
	if !emailMember.MatchString(m) {
		if !otherMember.MatchString(m) {
			return "", invalid("The member %q is of an unknown type, or is malformed.", m)
		}
		return m, nil
	}
	kind, email, _ := strings.Cut(m, ":")
	m = kind + ":" + strings.ToLower(email)
	if c.retired[m] {
		return "", invalid("Service account %s does not exist.", email)
	}
	return m, nil
}

// retire renames a deleted member in every policy, and refuses new grants to it.
// With no uid, the member is back and may be granted roles again.
func (c *Cloud) retire(member, uid string) {
	if uid == "" {
		delete(c.retired, member)
		return
	}
	c.retired[member] = true
	c.renameMember(c.store.root, member, "deleted:"+member+"?uid="+uid)
}

func (c *Cloud) renameMember(n *node, from, to string) {
	for _, child := range n.children {
		c.renameMember(child, from, to)
	}
	if n.policy == nil {
		return
	}
	for i, b := range n.policy.Bindings {
		if at := slices.Index(b.Members, from); at >= 0 {
			next := *n.policy
			next.Etag, next.Bindings = c.newEtag(), slices.Clone(next.Bindings)
			next.Bindings[i].Members = slices.Replace(slices.Clone(b.Members), at, at+1, to)
			n.policy = &next
		}
	}
}
