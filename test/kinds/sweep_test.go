package kinds

import (
	"flag"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pontoon-dev/pontoon/internal/google/discovery"
	"github.com/pontoon-dev/pontoon/internal/google/googleauth"
	"github.com/pontoon-dev/pontoon/internal/google/rest"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/listing"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/test/must"
)

var everyField = flag.Bool("every-field", false, "change every field of each swept kind, not a seeded two")

// A specimen is one resource that has been put in the local cloud.
type specimen struct {
	subject
	t          *testing.T
	id         engine.Identity
	collection *kind.Collection
	method     listMethod
	lister     engine.Lister
	address    string
}

// TestAListedItemShowsAllThatAReadSees is the evidence on which a kind is swept: its
// read and its health rule ask for nothing but the item, and no read sees a change that the digest misses.
func TestAListedItemShowsAllThatAReadSees(t *testing.T) {
	client, err := googleauth.New(local.Client().Transport).Client(engine.Credentials{})
	must.Succeed(t, err)
	eachKind(t, func(t *testing.T, s subject) {
		if !slices.ContainsFunc(kind.ListRules(s.Kind), func(r *kind.ListRule) bool { return r.Sweep }) {
			t.Skip("it is not swept")
		}
		// Other tests expect the kind's usual names to be free.
		s.serial += 500
		tried := map[*kind.ListRule]bool{}
		for _, id := range identities(t, s) {
			if c := kind.CollectionOf(s.Kind, id); c != nil && c.Rule.Sweep && !tried[c.Rule] {
				tried[c.Rule] = true
				sp := &specimen{subject: s, t: t, id: id, collection: c, lister: rest.Client{HTTP: client}}
				sp.method = findListMethod(t, c.Rule)
				sp.examine()
			}
		}
		if len(tried) == 0 {
			t.Error("no identity says which collection the resource is in")
		}
	})
}

func (s *specimen) plant() {
	list, query, _ := strings.Cut(s.collection.URL, "?")
	tail := path.Base(s.id.Ref)
	if _, after, found := strings.Cut(s.id.Ref, "/"+path.Base(list)+"/"); found {
		tail = after
	}
	s.address = list + "/" + tail
	fields := engine.Object{"name": tail}
	for name, value := range s.id.Values {
		fields[kind.FieldName(name)] = value
		if field := s.collection.Rule.Names[name]; field != "" {
			fields[field] = value
		}
	}
	// The item must pass the rule's own filter.
	values, _ := url.ParseQuery(query)
	if field, value, _ := strings.Cut(values.Get("filter"), "="); !strings.HasSuffix(field, "!") {
		fields[field] = value
	}
	must.Succeed(s.t, local.Plant(s.address+"?"+query, fields))
}

// stamps change with every write, and so would hide a field that a list leaves out.
var (
	stamps      = regexp.MustCompile(`(^|_)etag|Etag|(?i:fingerprint|update_?time|updated|metageneration)`)
	stampInJSON = regexp.MustCompile(`"etag":"[^"]*"`)
)

func withoutStamps(values engine.Object) engine.Object {
	values = maps.Clone(values)
	maps.DeleteFunc(values, func(name string, _ any) bool { return stamps.MatchString(name) })
	for name, value := range values {
		if text, ok := value.(string); ok {
			values[name] = stampInJSON.ReplaceAllString(text, "")
		}
	}
	return values
}

// digest is zero if the listing lacks the resource.
func (s *specimen) digest(d listing.Digester) (digest uint64) {
	must.Succeed(s.t, listing.Each(s.t.Context(), s.lister, s.collection.Collection, func(items []engine.Object) error {
		for _, item := range items {
			if id, err := s.collection.Identify(item); err == nil && id.Ref == s.id.Ref {
				digest = d.Digest(withoutStamps(item))
			}
		}
		return nil
	}))
	return digest
}

func (s *specimen) read(last engine.State) (engine.State, engine.Object, error) {
	e := s.backend.Engine(s.id.Type, engine.Credentials{})
	state, err := e.Read(s.t.Context(), s.id, last)
	if err != nil {
		return state, nil, err
	}
	values, err := e.Values(s.t.Context(), state)
	return state, withoutStamps(values), err
}

func (s *specimen) examine() {
	s.plant()
	state, values, err := s.read(engine.State{})
	if err != nil {
		s.t.Fatalf("reading %s, planted at %s: %v; it asked for %s", s.id.Ref, s.address, err, callsFor(s.subject))
	}
	fields := slices.Sorted(maps.Keys(s.method.item.Fields))
	if !*everyField {
		rand.New(rand.NewPCG(uint64(s.serial), 0)).Shuffle(len(fields), reflect.Swapper(fields))
		fields = fields[:min(len(fields), 2)]
	}
	imported, digester := len(callsFor(s.subject)), listing.NewDigester()
	for _, field := range fields {
		s.plant()
		_, before, err := s.read(state)
		must.Succeed(s.t, err)
		listed := s.digest(digester)
		if listed == 0 {
			s.t.Fatalf("%s does not list %s", s.collection.URL, s.id.Ref)
		}
		patch := engine.Object{field: s.example(s.method.item.Fields[field], 0)}
		status, err := local.Do(http.MethodPatch, s.address, patch, nil)
		if must.Succeed(s.t, err); status != http.StatusOK {
			s.t.Logf("the local cloud refuses the example of %s", field)
			continue
		}
		// A read that fails has seen the change too.
		if _, after, _ := s.read(state); !reflect.DeepEqual(before, after) && s.digest(digester) == listed {
			s.t.Errorf("a read sees a change of %s, and the digest does not: %s", field, cmp.Diff(before, after))
		}
	}
	calls := callsFor(s.subject)[imported:]
	if health := s.Info().Health; health != nil && health.URL != "" {
		address, err := health.Address(s.id, values)
		must.Succeed(s.t, err)
		calls = append(calls, address)
	}
	s.checkCalls(calls)
}

// checkCalls allows any version of the API.
func (s *specimen) checkCalls(paths []string) {
	unversioned := func(address string) string {
		address, _ = url.PathUnescape(address[versionInURL.FindStringIndex(address)[1]:])
		return address
	}
	list, _, _ := strings.Cut(s.collection.URL, "?")
	for _, called := range paths {
		if at := unversioned(called); at != unversioned(s.address) && at != unversioned(list) {
			s.t.Fatalf("a read of %s also asks for %s", s.id.Ref, called)
		}
	}
}

// example gives a value with all that is in it set.
func (s *specimen) example(schema *discovery.Schema, depth int) any {
	switch schema = s.method.shape(schema); {
	case len(schema.Enum) > 0:
		return schema.Enum[len(schema.Enum)-1]
	case schema.Type == "array":
		return []any{s.example(schema.Items, depth)}
	case schema.Values != nil:
		return engine.Object{"key": s.example(schema.Values, depth+1)}
	case schema.Type == "object":
		object := engine.Object{}
		for name, field := range schema.Fields {
			if depth < 3 {
				object[name] = s.example(field, depth+1)
			}
		}
		return object
	case schema.Type == "boolean":
		return true
	case schema.Type == "integer" || schema.Type == "number":
		return 7
	}
	examples := map[string]string{"google-duration": "7s", "byte": "Nw==", "int64": "7", "uint64": "7"}
	if strings.Contains(schema.Format, "time") {
		return "2007-07-07T07:07:07Z"
	} else if example, ok := examples[schema.Format]; ok {
		return example
	}
	return s.token()
}
