package conformance

import "regexp"

// blame says who is at fault for a failure: the product, unless the cause shows otherwise.
func blame(cause string) string {
	for _, rule := range []struct{ party, pattern string }{
		// It answers 501 for what it lacks, and serves no gRPC.
		{"local cloud", `(?i)error 501|local cloud|rpc error`},
	} {
		if regexp.MustCompile(rule.pattern).MatchString(cause) {
			return rule.party
		}
	}
	return "product"
}
