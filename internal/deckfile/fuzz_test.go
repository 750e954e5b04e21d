package deckfile_test

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/deckfile"
	"warpath/internal/job"
	"warpath/internal/war"
)

// requireClearError checks that an error is about the content, and is fit to be shown.
func requireClearError(t *testing.T, err error) {
	require.ErrorAs(t, err, new(*deckfile.Error))
	require.True(t, utf8.ValidString(err.Error()))
	require.False(t, strings.ContainsFunc(err.Error(), unicode.IsControl), "%q", err)
	require.Less(t, len(err.Error()), 1000)
}

var onlyNumbers = regexp.MustCompile(`^[0-9 ,;|/\t\r\n]*$`)

func FuzzRead(f *testing.F) {
	for _, s := range samples {
		f.Add(s.text)
	}
	for _, r := range refusals {
		f.Add(r.text[:min(len(r.text), 300)])
	}
	for _, text := range packs {
		f.Add(text)
	}
	f.Add(gzipped(samples[0].text))
	f.Add(disguises["UTF-16LE"](samples[0].text))

	f.Fuzz(func(t *testing.T, text string) {
		if set, err := (&deals.Reader{Suits: "SHDC"}).ReadSet(strings.NewReader(text)); err != nil {
			requireClearError(t, err)
		} else {
			requireValid(t, set)
			for _, c := range set.Cases {
				require.LessOrEqual(t, int(slices.Max(slices.Concat(c.Deal.A, c.Deal.B))), war.PackSize)
			}
		}
		for _, layout := range deckfile.Layouts() {
			if set, err := read(text, layout); err != nil {
				requireClearError(t, err)
			} else {
				requireValid(t, set)
			}
		}
		set, err := read(text, deckfile.Detect)
		if err != nil {
			requireClearError(t, err)
			return
		}
		requireValid(t, set)
		if set.Generate != nil {
			return
		}
		requireRoundTrip(t, set.Cases)

		again, err := read(text, set.Layout)
		require.NoError(t, err, "the layout that was detected must read the file")
		require.Equal(t, set, again)
		if onlyNumbers.MatchString(text) && set.Layout != deckfile.Counted && set.Skipped.Line == 0 {
			requireEveryNumberIsACard(t, text, set)
		}
	})
}

func requireValid(t *testing.T, set deals.Content) {
	require.NotEqual(t, len(set.Cases) == 0, set.Generate == nil)
	for _, c := range set.Cases {
		require.NoError(t, c.Deal.Validate())
		require.True(t, utf8.ValidString(c.Name) && !strings.Contains(c.Name, "\x00"))
		require.LessOrEqual(t, utf8.RuneCountInString(c.Name), job.MaxName)
	}
}

func requireEveryNumberIsACard(t *testing.T, text string, set deals.Content) {
	var numbers, cards []war.Card
	for word := range strings.FieldsFuncSeq(text, func(char rune) bool { return char < '0' || char > '9' }) {
		number, err := strconv.ParseInt(word, 10, 32)
		require.NoError(t, err)
		numbers = append(numbers, war.Card(number))
	}
	for _, c := range set.Cases {
		cards = slices.Concat(cards, c.Deal.A, c.Deal.B)
	}
	require.Equal(t, numbers, cards)
}

func FuzzReadSolutions(f *testing.F) {
	for _, s := range slices.Concat(solutionSamples, solutionRefusals) {
		f.Add(s.text)
	}
	f.Add(gzipped(solutionSamples[0].text))

	f.Fuzz(func(t *testing.T, text string) {
		solutions := []job.Solution{{Number: 1}, {Number: 2}, {Number: 3}}
		seen := map[int]bool{}
		var last error
		for s, err := range new(solutionReader).ReadSolutions(strings.NewReader(text), []string{"x", "y", "z"}) {
			require.NoError(t, last, "nothing follows an error in the file as a whole")
			if err != nil {
				requireClearError(t, err)
			}
			if s.Number == 0 {
				require.Error(t, err)
				last = err
				continue
			}
			require.False(t, seen[s.Number])
			require.Equal(t, err == nil, s.Moves.Len() > 0)
			seen[s.Number], solutions[s.Number-1] = true, s
		}
		if json.Valid([]byte(text)) {
			require.False(t, errors.Is(last, deckfile.ErrMalformed), "valid JSON was called malformed: %v", last)
		}
		requireSolutionsRoundTrip(t, solutions)
	})
}
