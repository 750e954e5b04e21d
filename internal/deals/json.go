package deals

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

var caseFields = []string{"a", "b", "name"}

// startsJSON tells JSON from a deck in brackets, which has a number straight inside.
func startsJSON(text []byte) bool {
	if !textfile.StartsWithBracket(text) {
		return false
	}
	text = bytes.TrimLeft(text, " \t")
	inside := bytes.TrimLeftFunc(text[1:], textfile.IsSpace)
	switch {
	case len(inside) == 0:
		return true
	case text[0] == '{':
		return !textfile.IsDigit(inside[0]) && !textfile.StartsPlayingCard(inside)
	case inside[0] == ']': // a list of no cases, or an empty deck before another
		return len(textfile.TrimFiller(inside[1:])) == 0
	}
	return inside[0] == '[' || inside[0] == '{' || inside[0] == '#'
}

// jsonReader reads the json layout.
type jsonReader struct {
	*textfile.Tokens
	reading
	parser *rowParser
	set    *Content
	inCase bool // whether a fault here is one of the next case
}

// readJSON reads one or more values, each a test set, a list of cases or a case.
func readJSON(src *textfile.Source, parser *rowParser, set *Content) reading {
	r := jsonReader{Tokens: textfile.NewTokens(src), reading: reading{layout: JSON}, parser: parser, set: set}
	err := r.Values(r.value)
	switch {
	case err == nil && set.Generate != nil && len(r.cases) > 0:
		err = errors.New("give cases or generate, not both")
	case r.inCase:
		r.fail(src.Line, err)
		return r.reading
	}
	r.err = textfile.Locate(src.Line, 0, err)
	return r.reading
}

func (r *jsonReader) value() error {
	if r.PeekKind() == '{' {
		return r.topObject()
	}
	if !r.Accept('[') {
		return fmt.Errorf("%w JSON: a case or the end of the file should come here", textfile.ErrMalformed)
	}
	// Only the third character tells a case, [[1, from a list of them, [[[1.
	if !r.Accept('[') {
		return r.Items(']', r.anyCase)
	}
	isList := r.Accept('[')
	if err := r.twoLists(); err != nil || !isList {
		return err
	}
	return r.Items(']', r.anyCase)
}

// topObject reads a whole test set or one case. Only a file's only object may have other fields.
func (r *jsonReader) topObject() error {
	_, before := r.StackIndex(0)
	var draft caseDraft
	var fields []Field
	isSet := false
	err := r.Object("a test set", nil, func(name string) error {
		switch {
		case slices.Contains(caseFields, name):
			return r.caseField(&draft, name)
		case name == "cases":
			isSet = true
			return r.List(name, r.anyCase)
		case name == "generate" && r.set.Generate != nil:
			return errors.New("generate is given twice")
		case name == "generate":
			isSet, r.set.Generate = true, []Field{}
			return r.Object(name, nil, func(name string) error { return r.field(&r.set.Generate, name) })
		}
		return r.field(&fields, name)
	})
	alone, hasDeck := before == 0 && r.PeekKind() == textfile.NoValue, draft.deal.A != nil || draft.deal.B != nil
	switch {
	case err != nil:
		return err
	case len(fields) > 0 && !alone:
		return fmt.Errorf("unknown field %s; job options must be in the file's only object", textfile.Quote(fields[0].Name))
	case isSet && hasDeck:
		return errors.New("give one of cases, generate, or a and b")
	case !isSet && !hasDeck && alone:
		return fmt.Errorf("%w; give cases, generate, or a and b", errNoDeals)
	case alone && draft.name != "":
		fields = append(fields, Field{"name", draft.name})
	}
	if err := r.obey(fields); err != nil || isSet {
		return err
	}
	return r.keep(draft)
}

// field adds the next value to fields.
func (r *jsonReader) field(fields *[]Field, name string) error {
	const longest = 1 << 10
	if kind := r.PeekKind(); kind == '[' || kind == '{' {
		return fmt.Errorf("unknown field %s, or one that cannot be a list or an object; deals go in cases, or in a and b", textfile.Quote(name))
	}
	value, err := r.Scalar(textfile.Quote(name))
	if len(value) > longest {
		return fmt.Errorf("the field %s is too long", textfile.Quote(name))
	}
	*fields = append(*fields, Field{name, value})
	return err
}

// obey takes the fields that say how to read the file, and hands the rest on.
func (r *jsonReader) obey(fields []Field) (err error) {
	for _, field := range fields {
		switch {
		case field.Name == "layout" && field.Value != string(JSON) && field.Value != "":
			return fmt.Errorf("layout is %s, but this is json", textfile.Quote(field.Value))
		case field.Name == "layout":
			continue
		case field.Name == "suits" && r.parser.suits == "":
			r.parser.suits, err = war.ParseSuits(field.Value)
		}
		r.set.Fields = append(r.set.Fields, field)
	}
	return err
}

// caseDraft is the fields of a case that have been read. A deck that was not given is nil.
type caseDraft struct {
	name string
	deal war.Deal
}

// anyCase reads an item of a list of cases.
func (r *jsonReader) anyCase() error {
	r.inCase = true
	if r.PeekKind() == '{' {
		var draft caseDraft
		if err := r.Object("a case", caseFields, func(name string) error { return r.caseField(&draft, name) }); err != nil {
			return err
		}
		return r.keep(draft)
	}
	if isList := r.Accept('['); isList && r.Accept('[') {
		return r.twoLists()
	}
	return r.Mismatch("a case", `{"a": [...], "b": [...]} or two lists`)
}

func (r *jsonReader) caseField(draft *caseDraft, name string) (err error) {
	switch {
	case name == "name":
		if draft.name, err = r.Text("the name"); err == nil {
			err = CheckName(draft.name)
		}
	case !r.Accept('['):
		err = r.Mismatch("deck "+name, "a list of cards")
	case name == "a":
		draft.deal.A, err = r.deck()
	default:
		draft.deal.B, err = r.deck()
	}
	return err
}

// twoLists reads a case from just after the bracket that opens its first deck.
func (r *jsonReader) twoLists() (err error) {
	var draft caseDraft
	if draft.deal.A, err = r.deck(); err == nil && r.PeekKind() != ']' {
		err = r.caseField(&draft, "b")
	}
	if err != nil {
		return err
	}
	if !r.Accept(']') {
		return r.Mismatch("a case", "just two lists")
	}
	return r.keep(draft)
}

// deck reads cards from just after the opening bracket. It never returns nil for them.
func (r *jsonReader) deck() ([]war.Card, error) {
	r.inCase, r.parser.numbers = true, r.parser.numbers[:0]
	err := r.Items(']', func() error {
		switch r.PeekKind() {
		case '[', '{':
			return r.Mismatch("a card", "a number")
		case '"':
			name, err := r.Text("a card")
			if card, ok := textfile.ParsePlayingCard([]byte(name)); ok {
				return r.parser.push(card)
			} else if err == nil {
				err = fmt.Errorf("a card must be a number, or with suits a playing card, and not %s", textfile.Quote(name))
			}
			return err
		}
		word, err := r.ReadValue()
		if card, ok := textfile.ParseWhole(word); ok {
			return r.parser.push(war.Card(card))
		} else if err == nil {
			return notCard(word, "")
		}
		return textfile.Malformed(err)
	})
	return append([]war.Card{}, r.parser.numbers...), err
}

func (r *jsonReader) keep(draft caseDraft) error {
	switch r.inCase = false; {
	case draft.deal.A == nil:
		r.fail(r.Src.Line, errors.New("deck a is missing"))
	case draft.deal.B == nil:
		r.fail(r.Src.Line, errors.New("deck b is missing"))
	}
	r.add(draft.name, draft.deal, r.Src.Line, r.Src.Line)
	return r.err
}
