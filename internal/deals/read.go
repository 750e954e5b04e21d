// Package deals reads and writes test sets. It reads the files that it is given, and writes none itself.
//
//	paths → files   package fileset: folders, zips, and which files hold deals
//	bytes → lines   package textfile: gzip, encodings, comments, the limits on size
//	lines → deals   layout/ has a reader for each layout, and detect/ picks among them
//	deals → Set     here: names, recipes, job options, the limits on cases and cards
//
// Each limit is checked before what it bounds is kept.
package deals

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warpath/internal/deals/detect"
	"warpath/internal/deals/layout"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Read reads files as one test set, in the given layout or each in its own. It leaves out a contest's
// answers, statements and the like. Of the options it uses Suits. A fault in the input is a *textfile.Error.
func Read(files []fileset.File, named Layout, given job.Options) (Set, error) {
	input, err := fileset.Open(files)
	if err != nil {
		return Set{}, err
	}
	defer input.Close()
	return ReadOpen(input, named, given)
}

// ReadOpen is Read for a caller that goes on to use the input's files.
func ReadOpen(input *fileset.Set, named Layout, given job.Options) (Set, error) {
	files, leftOut := input.Inputs()
	if files == nil {
		return Set{}, &textfile.Error{Err: fmt.Errorf("%w; the files, such as %s, seem to hold solutions or other things",
			layout.ErrNoDeals, textfile.Printable(leftOut[0]))}
	}
	r := reader{layout: named, given: given, input: textfile.Input{Limit: MaxBytes}, set: Set{Options: given, LeftOut: leftOut}}
	if _, shared := fileset.Relative(input.Files); shared != "" && !fileset.Alone(input.Files) {
		r.set.Folder = job.NameOfFile(path.Base(shared))
	}
	names, _ := fileset.Relative(files)
	for i, file := range files {
		err := file.Read(func(content io.Reader) error {
			if i > 0 && names[i] == names[i-1] && names[i] != "" {
				return &textfile.Error{Err: errors.New("this name comes twice, and each file needs its own")}
			}
			return textfile.Locate(0, 0, r.add(file, names[i], content))
		})
		if err != nil {
			return Set{}, err
		}
	}
	return r.set, nil
}

// reader adds files to a test set. The limits hold for all of them together.
type reader struct {
	layout Layout
	given  job.Options
	input  textfile.Input
	set    Set
	cards  int // in the set so far
}

// add reads a file, whose name within the test set is given.
func (r *reader) add(file fileset.File, name string, content io.Reader) error {
	src := r.input.Open(content)
	read := detect.Read(src, &layout.Parser{Suits: r.given.Suits, Total: r.cards}, r.layout)
	if err := cmp.Or(src.Err, explain(read.Err, src)); err != nil {
		return err
	}
	if err := r.takeOptions(read.Options, !file.InFolder); err != nil {
		return err
	}
	cases, err := r.cases(read)
	if err != nil {
		return err
	}
	skipped := Skipped{Line: src.Title.Line, Text: job.NameOfFile(strings.Trim(src.Title.Text, " \t"))}
	if file.InFolder {
		r.set.Files++
		skipped.File, err = strings.ToValidUTF8(file.Name, "\uFFFD"), nameCases(cases, name)
	}
	if skipped.Line > 0 {
		r.set.Skipped = append(r.set.Skipped, skipped)
	}
	if !slices.Contains(r.set.Layouts, read.Layout) {
		r.set.Layouts = append(r.set.Layouts, read.Layout)
	}
	r.set.Cases, r.set.Paths = append(r.set.Cases, cases...), append(r.set.Paths, file.Name)
	return err
}

// takeOptions takes a JSON file's job options. One of several files has no say in the job
// but for its suits, which must be those of the files before it.
func (r *reader) takeOptions(fields []layout.Field, alone bool) error {
	options := r.given
	for _, field := range fields {
		if err := options.Fill(field.Name, field.Value); err != nil {
			return err
		}
		if !alone && field.Name != "name" && field.Name != "suits" {
			return fmt.Errorf("%s is an option of the whole job, so one of its files cannot give it", field.Name)
		}
	}
	switch {
	case alone:
		r.set.Options = options
	case len(r.set.Cases) > 0 && options.Suits != r.set.Options.Suits:
		return errors.New("its suits are not those of the files before it")
	}
	r.set.Options.Suits = options.Suits
	return nil
}

// cases returns a file's cases, with numbers for any playing cards.
func (r *reader) cases(read layout.Reading) ([]job.NamedDeal, error) {
	if read.Recipe != nil {
		return r.generate(read.Recipe)
	} else if len(read.Cases) == 0 {
		return nil, layout.ErrNoDeals
	}
	for i, c := range read.Cases {
		if err := layout.NumberCards(c.Deal, r.set.Options.Suits); err != nil {
			return nil, textfile.Locate(0, i+1, err)
		}
	}
	_, _, cards := Set{Cases: read.Cases}.Cards()
	return read.Cases, r.makeRoom(len(read.Cases), cards)
}

// makeRoom reports a limit that the test set would pass with so many more cases and cards.
func (r *reader) makeRoom(cases, cards int) error {
	if len(r.set.Cases)+cases > war.MaxCases {
		return layout.ErrTooManyCases
	}
	if r.cards += cards; r.cards > war.MaxSetCards {
		return layout.ErrSetTooLarge
	}
	return nil
}

var (
	numpyArray  = regexp.MustCompile(`^\s*\[\[+\s*\d+\.?\s+\d`)
	pythonValue = regexp.MustCompile(`^[\s\[]*(\[\s*\(\s*[\[(]|\{\s*')`)
)

// explain adds to a fault what may have led to it further up in the file.
func explain(err error, src *textfile.Source) error {
	switch title := src.Title; {
	case err == nil || errors.Is(err, war.ErrTooLarge):
	case numpyArray.Match(src.Head):
		return fmt.Errorf("%w JSON: this is an array as NumPy prints it; write it with savetxt, or tolist and json.dump", textfile.ErrMalformed)
	case pythonValue.Match(src.Head):
		return fmt.Errorf("%w JSON: this is Python's notation, with tuples or single quotes; write it with json.dump", textfile.ErrMalformed)
	case title.Line > 0 && (errors.Is(err, layout.ErrOneDeck) || errors.Is(err, layout.ErrNoSecondDeck)):
		return fmt.Errorf("%w (line %d was taken for a title)", err, title.Line)
	}
	return err
}

// generate deals the cases of a JSON file's recipe, if the limits have room for them.
func (r *reader) generate(fields []layout.Field) (cases []job.NamedDeal, err error) {
	recipe, err := parseRecipe(fields)
	if err != nil {
		return nil, fmt.Errorf("generate: %w", err)
	}
	if r.set.Options.Suits != "" {
		return nil, errors.New("generate deals numbers, so it takes no suits")
	}
	if err := r.makeRoom(recipe.Cases, recipe.Cases*recipe.Cards); err != nil {
		return nil, err
	}
	for deal := range recipe.Deals() {
		cases = append(cases, job.NamedDeal{Deal: deal})
	}
	return cases, nil
}

// parseRecipe takes what the fields leave out from the standard set.
func parseRecipe(fields []layout.Field) (recipe war.Recipe, err error) {
	recipe = war.StandardSet
	counts := map[string]*int{"cases": &recipe.Cases, "cards": &recipe.Cards, "split": &recipe.Split}
	for _, field := range fields {
		switch count := counts[field.Name]; {
		case field.Name == "seed":
			if recipe.Seed, err = strconv.ParseUint(field.Value, 10, 64); err != nil {
				return recipe, fmt.Errorf("seed is %.40q, and must be a whole number from 0 to 2^64-1", field.Value)
			}
		case count == nil:
			return recipe, fmt.Errorf("unknown field %.40q; it may have cases, cards, seed, split", field.Name)
		default:
			// Atoi gives the nearest int to a number out of range, which Validate then refuses.
			if *count, err = strconv.Atoi(field.Value); errors.Is(err, strconv.ErrSyntax) {
				return recipe, fmt.Errorf("%s is %.40q, and must be a whole number", field.Name, field.Value)
			}
			if field.Name == "split" && *count == 0 {
				return recipe, errors.New("split is 0, and must be at least 1 so that each deck has a card")
			}
		}
	}
	return recipe, recipe.Validate()
}
