package server

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"warpath/internal/job"
)

// options are a request's options, from its query and perhaps its body. An empty
// value counts as absent, which is how a form sends a field that was left blank.
type options struct {
	names  []string // those that the route takes
	values map[string]string
	err    error // the first value that option could not parse
}

func parseOptions(rawQuery string, names []string) (*options, error) {
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return nil, job.Errorf(job.Malformed, "the query cannot be read: %w", err)
	}
	given := &options{names: names, values: map[string]string{}}
	return given, given.add(query)
}

// add takes the fields of a query, a form or a JSON object, for the options that are still absent.
func (o *options) add(fields url.Values) error {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch {
		case !slices.Contains(o.names, name):
			return job.Errorf(job.Invalid, "unknown option %.40q; this route takes %s", name, cmp.Or(strings.Join(o.names, ", "), "none"))
		case len(fields[name]) > 1:
			return job.Errorf(job.Invalid, "the option %q is given twice", name)
		}
		o.values[name] = cmp.Or(o.values[name], fields.Get(name))
	}
	return nil
}

// option parses an option, or returns a default if it is absent. Check o.err afterwards.
func option[T any](o *options, name string, parse func(string) (T, error), absent T) T {
	text := o.values[name]
	if text == "" {
		return absent
	}
	value, err := parse(text)
	if err != nil && o.err == nil {
		o.err = job.Explain(name, text, err)
	}
	return value
}

// offset parses the option that a list takes in place of a cursor.
func (o *options) offset() int {
	return option(o, "offset", func(text string) (int, error) {
		if n, err := strconv.Atoi(text); err == nil && n >= 0 && o.values["cursor"] == "" {
			return n, nil
		}
		return 0, job.MustBe("a number from 0 up, given without a cursor")
	}, 0)
}

// counted reports whether a page says how long its list is, which takes another query.
func (o *options) counted() bool { return o.values["offset"] != "" }

// parseText takes what could be a name, or a part of one.
func parseText(text string) (string, error) {
	if job.ValidateName(text) != nil {
		return "", job.MustBe(fmt.Sprintf("UTF-8 text of at most %d characters, with no NUL", job.MaxName))
	}
	return text, nil
}

func parseTime(text string) (time.Time, error) { return job.ParseTime(text, time.UTC) }

// job returns the job's options among those given.
func (o *options) job() (chosen job.Options, err error) {
	for _, name := range job.OptionNames(job.Submit) {
		err = cmp.Or(err, chosen.Fill(name, o.values[name]))
	}
	return chosen, err
}
