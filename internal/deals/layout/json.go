package layout

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

var caseFields = []string{"a", "b", "name"}

// StartsJSON tells JSON from a deck in brackets, which has a card straight inside.
func StartsJSON(text []byte) bool {
	switch opening, inside := textfile.Bracketed(text); {
	case opening == 0 || len(inside) == 0:
		return opening != 0
	case opening == '{':
		return !textfile.IsDigit(inside[0]) && !startsPlayingCard(inside)
	case inside[0] == ']': // a list of no cases, or an empty deck before another
		return len(textfile.TrimFiller(inside[1:])) == 0
	default:
		return inside[0] == '[' || inside[0] == '{' || inside[0] == '#'
	}
}

// jsonReader reads the json layout.
type jsonReader struct {
	*textfile.Tokens
	Reading
	src    *textfile.Source
	parser *Parser
}

// ReadJSON reads one or more values, each a test set, a list of cases or a case.
func ReadJSON(src *textfile.Source, parser *Parser) Reading {
	parser.inJSON = true
	r := jsonReader{textfile.NewTokens(src), Reading{Layout: JSON}, src, parser}
	err := r.Values(r.value)
	if err == nil && r.Recipe != nil && len(r.Cases) > 0 {
		err = errors.New("give cases or generate, not both")
	}
	r.Err = textfile.Locate(src.Line, 0, err)
	return r.Reading
}

func (r *jsonReader) value() error {
	if r.PeekKind() == '{' {
		return r.topObject()
	}
	if !r.Accept('[') {
		return fmt.Errorf("%w JSON: a case or the end of the file should come here", textfile.ErrMalformed)
	}
	var decks []jsontext.Value // only what is inside its items tells a case, [[1, from a list of them, [[[1
	err := r.Items(']', func() error {
		if r.PeekKind() != '[' || len(decks) == 2 {
			return r.anyCase()
		}
		item, err := r.Value()
		if _, inside := textfile.Bracketed(item); err == nil && inside[0] == '[' {
			return r.twoLists(item)
		}
		decks = append(decks, item.Clone())
		return err
	})
	if err != nil || decks == nil {
		return err
	}
	decks = append(decks, nil)
	return r.keep(jsonCase{a: decks[0], b: decks[1]})
}

// topObject reads a whole test set or one case. Only a file's only object may have other fields.
func (r *jsonReader) topObject() error {
	_, before := r.StackIndex(0)
	var c jsonCase
	isSet := false
	err := r.Object("a test set", nil, func(name string) error {
		switch {
		case slices.Contains(caseFields, name):
			return r.caseField(&c, name)
		case name == "cases":
			isSet = true
			return r.List(name, r.anyCase)
		case name == "generate" && r.Recipe != nil:
			return errors.New("generate is given twice")
		case name == "generate":
			isSet, r.Recipe = true, []Field{}
			return r.Object(name, nil, func(name string) error { return r.field(&r.Recipe, name) })
		}
		return r.field(&r.Options, name)
	})
	alone, hasDeck := before == 0 && r.PeekKind() == textfile.NoValue, c.a != nil || c.b != nil
	switch {
	case err != nil:
		return err
	case len(r.Options) > 0 && !alone:
		return fmt.Errorf("unknown field %s; job options must be in the file's only object", textfile.Quote(r.Options[0].Name))
	case isSet && hasDeck:
		return errors.New("give one of cases, generate, or a and b")
	case !isSet && !hasDeck && alone:
		return fmt.Errorf("%w; give cases, generate, or a and b", ErrNoDeals)
	case alone && c.name != "":
		r.Options = append(r.Options, Field{"name", c.name})
	}
	if isSet {
		return nil
	}
	return r.keep(c)
}

// field adds the next value to fields.
func (r *jsonReader) field(fields *[]Field, name string) error {
	const longest = 1 << 10
	if kind := r.PeekKind(); kind == '[' || kind == '{' {
		return fmt.Errorf("unknown field %s, or one that cannot be a list or an object; deals go in cases, or in a and b", textfile.Quote(name))
	}
	switch value, err := r.Scalar(textfile.Quote(name)); {
	case err != nil:
		return err
	case len(value) > longest:
		return fmt.Errorf("the field %s is too long", textfile.Quote(name))
	case name != "layout":
		*fields = append(*fields, Field{name, value})
	case value != string(JSON) && value != "":
		return fmt.Errorf("layout is %s, but this is json", textfile.Quote(value))
	}
	return nil
}

// jsonCase is a case whose decks are still JSON. One that was not given is nil.
type jsonCase struct {
	name string
	a, b jsontext.Value
}

// anyCase reads an item of a list of cases.
func (r *jsonReader) anyCase() error {
	if r.PeekKind() != '{' {
		item, err := r.Value()
		if err != nil {
			return err
		}
		return r.twoLists(item)
	}
	var c jsonCase
	if err := r.Object("a case", caseFields, func(name string) error { return r.caseField(&c, name) }); err != nil {
		return textfile.Locate(r.src.Line, len(r.Cases)+1, err)
	}
	return r.keep(c)
}

func (r *jsonReader) caseField(c *jsonCase, name string) (err error) {
	if name == "name" {
		c.name, err = r.Text("the name")
		return cmp.Or(err, job.ValidateName(c.name))
	}
	deck, err := r.Value()
	if name == "a" {
		c.a = deck.Clone()
	} else {
		c.b = deck.Clone()
	}
	return err
}

func (r *jsonReader) twoLists(item jsontext.Value) error {
	var decks [2]jsontext.Value
	if json.Unmarshal(item, &decks) != nil || decks[0].Kind() != '[' {
		r.fail(r.src.Line, errors.New(`a case must be {"a": [...], "b": [...]} or just two lists`))
	}
	return r.keep(jsonCase{a: decks[0], b: decks[1]})
}

func (r *jsonReader) keep(c jsonCase) error {
	r.add(c.name, war.Deal{A: r.deck("a", c.a), B: r.deck("b", c.b)}, r.src.Line, r.src.Line)
	return r.Err
}

// deck reads a list of cards, which is a deck in brackets as on any line.
func (r *jsonReader) deck(name string, list jsontext.Value) []war.Card {
	if list == nil {
		r.fail(r.src.Line, fmt.Errorf("deck %s is missing", name))
	} else if list.Kind() != '[' || bytes.ContainsAny(list[1:], "[{") || bytes.Contains(list, []byte(`""`)) {
		r.fail(r.src.Line, fmt.Errorf("deck %s must be a list of cards", name))
	} else if bytes.ContainsRune(list, '\\') {
		r.fail(r.src.Line, list.Format()) // which writes "K\u2665" as "K♥"
	}
	cards, err := r.parser.deck(list, r.src.Line)
	r.fail(r.src.Line, err)
	return slices.Clone(cards)
}
