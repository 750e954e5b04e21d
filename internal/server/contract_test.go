package server

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"
	"github.com/go-chi/chi/v5"
	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/store"
)

func loadContract() *openapi3.T {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(api.Contract))
	if err != nil {
		panic(err)
	}
	return contract
}

// strictRoutes is the contract with its objects closed, so that a field which it does not describe is a fault.
var strictRoutes = sync.OnceValue(func() routers.Router {
	openapi3filter.RegisterBodyDecoder("text/html", openapi3filter.PlainBodyDecoder)
	contract := loadContract()
	contract.Servers = nil // the router cannot take a relative URL
	for name, schema := range contract.Components.Schemas {
		if len(schema.Value.Properties) > 0 && name != "CaseSummary" { // which Case extends
			schema.Value.WithoutAdditionalProperties()
		}
	}
	router, err := gorillamux.NewRouter(contract)
	if err != nil {
		panic(err)
	}
	return router
})

// contractChecker fails its test on any reply that the contract does not allow.
type contractChecker struct {
	t    *testing.T
	next http.RoundTripper
}

func (c contractChecker) RoundTrip(request *http.Request) (*http.Response, error) {
	reply, err := c.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if reply.Header.Get(api.HeaderAPI) != "1" {
		c.t.Errorf("the reply to %s %s is not marked as Warpath's", request.Method, request.URL)
	}
	route, parameters, _ := strictRoutes().FindRoute(request)
	if route == nil { // TestUnknownRoutesAndMethods covers these
		return reply, nil
	}
	input := &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, PathParams: parameters, Route: route},
		Status:                 reply.StatusCode,
		Header:                 reply.Header,
		Options:                &openapi3filter.Options{IncludeResponseStatus: true},
	}
	if reply.Header.Get("Content-Type") == "text/event-stream" || reply.Header.Get("Content-Encoding") != "" {
		input.Options.ExcludeResponseBody = true
	} else {
		body, err := io.ReadAll(reply.Body)
		if reply.Body.Close(); err != nil {
			return nil, err
		}
		input.SetBodyBytes(body)
		reply.Body = io.NopCloser(bytes.NewReader(body))
	}
	if err := openapi3filter.ValidateResponse(request.Context(), input); err != nil {
		c.t.Errorf("the reply to %s %s breaks the contract: %v", request.Method, request.URL, err)
	}
	return reply, nil
}

func TestContractIsValidAndServed(t *testing.T) {
	t.Parallel()
	require.NoError(t, loadContract().Validate(t.Context()))
	require.Equal(t, api.Contract, newSite(t).do("GET /openapi.yaml", "").is(http.StatusOK).body)
}

func TestContractHasTheServersRoutesAndOptions(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var served, described []string
	require.NoError(t, chi.Walk(s.server.handler.(chi.Routes), func(method, path string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if path != "/static/*" {
			served = append(served, method+" "+path)
		}
		return nil
	}))
	for path, item := range loadContract().Paths.Map() {
		for method, operation := range item.Operations() {
			described = append(described, method+" "+path)
			if !strings.HasPrefix(path, "/v1/") {
				continue
			}
			want := []string{}
			for _, parameter := range append(operation.Parameters, item.Parameters...) {
				if parameter.Value.In == openapi3.ParameterInQuery {
					want = append(want, parameter.Value.Name)
				}
			}
			if len(want) == 0 {
				want = []string{"none"}
			}
			problem := s.do(method+" "+path+"?colour=red", "").refuses(http.StatusUnprocessableEntity, `unknown option "colour"`)
			_, taken, _ := strings.Cut(problem.Detail, "takes ")
			require.ElementsMatch(t, want, strings.Split(taken, ", "), "%s %s", method, path)
		}
	}
	require.ElementsMatch(t, described, served)
}

func TestContractNamesEveryChoice(t *testing.T) {
	t.Parallel()
	for _, layout := range deals.Layouts() {
		require.True(t, api.Layout(layout).Valid(), layout)
	}
	for _, format := range solutions.Formats() {
		require.True(t, api.Format(format).Valid(), format)
	}
	for _, objective := range job.Objectives() {
		require.True(t, api.Objective(objective).Valid(), objective)
	}
	require.ElementsMatch(t, loadContract().Components.Schemas["CaseOrder"].Value.Enum, wireAll(store.CaseOrders(), func(o api.CaseOrder) any { return string(o) }))
	strategies := loadContract().Components.Parameters["strategy"].Value.Description
	for _, name := range job.Strategies() {
		require.Contains(t, strategies, "`"+name+"`")
	}
}

func TestUnknownRoutesAndMethods(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.do("GET /v2/jobs", "").refuses(http.StatusNotFound, "/v2/jobs")
	s.do("GET /static/missing.js", "").refuses(http.StatusNotFound, "missing.js")
	s.do("BREW /nowhere", "").refuses(http.StatusNotFound, "/nowhere")
	got := s.do("PATCH /v1/jobs", "")
	got.refuses(http.StatusMethodNotAllowed, "PATCH")
	require.Equal(t, "GET, HEAD, POST", got.header.Get("Allow"))
	s.do("HEAD /healthz", "").is(http.StatusOK)
}

func TestTheContractsServerIsWhereItWasFetchedFrom(t *testing.T) {
	t.Parallel()
	fetched := &url.URL{Scheme: "https", Host: "example.com", Path: "/warpath/openapi.yaml"}
	server, err := fetched.Parse(loadContract().Servers[0].URL)
	require.NoError(t, err)
	require.Equal(t, "https://example.com/warpath/", server.String())
}

// A generated client may send every default that the contract gives.
func TestTheContractsDefaultsSuitEveryFormat(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(twoDeals)
	cases := loadContract().Paths.Value("/v1/jobs/{id}/cases").Get
	defaults := url.Values{}
	for _, parameter := range cases.Parameters {
		if value := parameter.Value.Schema.Value.Default; value != nil {
			defaults.Set(parameter.Value.Name, fmt.Sprint(value))
		}
	}
	s.do("GET "+path+"/cases?format=json&"+defaults.Encode(), "").is(http.StatusOK)
	require.NotEmpty(t, s.do("GET "+path+"/cases?format=csv&"+defaults.Encode(), "").is(http.StatusOK).header.Get("ETag"))
	require.Contains(t, cases.Responses.Status(http.StatusOK).Value.Headers, "ETag")
}
