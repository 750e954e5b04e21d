package deals_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/war"
)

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
	f.Add(filetest.Gzipped(samples[0].text))
	f.Add(filetest.Disguises["UTF-16LE"](samples[0].text))

	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "generate") {
			t.Skip("a few bytes can ask for millions of cards")
		}
		if set, err := readPack(text, "SHDC"); err != nil {
			filetest.RequireClearError(t, err)
		} else {
			requireValid(t, set)
			for _, c := range set.Cases {
				require.LessOrEqual(t, int(slices.Max(slices.Concat(c.Deal.A, c.Deal.B))), war.PackSize)
			}
		}
		for _, layout := range deals.Layouts() {
			if set, err := read(text, layout); err != nil {
				filetest.RequireClearError(t, err)
			} else {
				requireValid(t, set)
			}
		}
		set, err := read(text, deals.Detect)
		if err != nil {
			filetest.RequireClearError(t, err)
			return
		}
		requireValid(t, set)
		requireRoundTrip(t, set.Cases)

		again, err := read(text, set.Layouts[0])
		require.NoError(t, err, "the layout that was detected must read the file")
		require.Equal(t, set, again)
		if onlyNumbers.MatchString(text) && set.Layouts[0] != deals.Counted && set.Skipped == nil {
			requireEveryNumberIsACard(t, text, set)
		}
	})
}

func requireValid(t *testing.T, set deals.Set) {
	require.NotEmpty(t, set.Cases)
	for _, c := range set.Cases {
		require.NoError(t, c.Deal.Validate())
		require.True(t, utf8.ValidString(c.Name) && !strings.Contains(c.Name, "\x00"))
		require.LessOrEqual(t, utf8.RuneCountInString(c.Name), job.MaxName)
	}
}

func requireEveryNumberIsACard(t *testing.T, text string, set deals.Set) {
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
