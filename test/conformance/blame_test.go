package conformance

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/compat"
)

// Who can be at fault for a failure.
const (
	product    = "product"
	localCloud = "local cloud"
	theSample  = "sample"
)

var (
	// The local cloud answers 501 for what it lacks, and serves no gRPC.
	cloudLacks   = regexp.MustCompile(`(?i)error 501|501 Not Implemented|local cloud|rpc error`)
	unknownField = regexp.MustCompile(`^(\w+)/.*unknown field "([^"]+)"`)
	listIndex    = regexp.MustCompile(`\[\d+\]`)
)

// blame says who is at fault for a failure: the product, unless the cause shows otherwise.
// A sample is, if it sets a field that Config Connector's own tables lack.
func blame(corpus *compat.Corpus, cause string) string {
	if m := unknownField.FindStringSubmatch(cause); m != nil && corpus.Kinds[m[1]] != nil {
		path := listIndex.ReplaceAllString(m[2], "[]")
		if !slices.ContainsFunc(corpus.Kinds[m[1]].Fields, func(f compat.Field) bool { return strings.TrimSuffix(f.Path, "[]") == path }) {
			return theSample
		}
	}
	if cloudLacks.MatchString(cause) {
		return localCloud
	}
	return product
}

func TestTheProductIsBlamedUnlessTheCauseShowsOtherwise(t *testing.T) {
	corpus := &compat.Corpus{Kinds: map[string]*compat.Kind{"Widget": {Fields: []compat.Field{{Path: "spec.nodes[].tags[]"}}}}}
	for cause, want := range map[string]string{
		`Widget/a: strict decoding error: unknown field "spec.nodes[0].tags"`: product,
		`Widget/a: strict decoding error: unknown field "spec.colour"`:        theSample,
		"Widget/a: UpdateFailed: googleapi: Error 400: Invalid value":         product,
		"Widget/a: UpdateFailed: googleapi: Error 501: no such method":        localCloud,
	} {
		if got := blame(corpus, cause); got != want {
			t.Errorf("%s: blamed the %s, not the %s", cause, got, want)
		}
	}
}
