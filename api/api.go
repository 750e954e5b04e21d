// Package api is the contract of Warpath's HTTP service, its types, and a Go client.
//
//	client, err := api.NewClient("http://127.0.0.1:8080")
//	job, err := client.Submit(ctx, file, api.SubmitOptions{TimeLimit: time.Minute})
//	for job, err := range client.Watch(ctx, job.ID) { … }
//	solutions, err := client.Solutions(ctx, job.ID, api.SolutionOptions{})
//
// A request that the service refuses gives a [*Problem], and so does a reply that is not Warpath's.
package api

import (
	_ "embed"
	"time"
)

//go:generate go tool oapi-codegen -config codegen.yaml openapi.yaml

// Contract is the OpenAPI description of every route, in YAML.
//
//go:embed openapi.yaml
var Contract string

// The headers of replies that are Warpath's own.
const (
	// HeaderAPI is on every reply, and so tells it from a proxy's or a sign-in page's.
	HeaderAPI = "Warpath-Api"

	// HeaderBeaten carries [SolutionFile.Beaten].
	HeaderBeaten = "Warpath-Beaten"
)

// Duration is a [time.Duration] that is written as text, such as "10m0s".
type Duration time.Duration

// String formats the duration as [time.Duration] does.
func (d Duration) String() string { return time.Duration(d).String() }

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}

// Error gives the problem's detail.
func (p *Problem) Error() string { return p.Detail }
