// Package deploy holds the Helm chart, the plain manifests and the image recipe. Its
// tests keep the generated files among them true, and test/ops runs the chart.
package deploy

//go:generate go test . -count=1 -run TestGeneratedFilesAreCurrent -update
