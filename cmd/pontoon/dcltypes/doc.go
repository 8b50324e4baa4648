// Package dcltypes links DCL's service packages, some 670,000 lines, into the
// program. Nothing else imports them, so that other packages compile without.
package dcltypes

//go:generate go run ../../../scripts/dcltypes types.go
