package job

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxName is the most characters in a name.
const MaxName = 200

// ValidateName reports why text cannot name a job, a case or a source, with an Invalid error.
func ValidateName(name string) error {
	if !isText(name) {
		return Errorf(Invalid, "name must be valid UTF-8 with no NUL character")
	}
	if n := utf8.RuneCountInString(name); n > MaxName {
		return Errorf(Invalid, "name has %d characters, and may have %d", n, MaxName)
	}
	return nil
}

// NameOfFile makes a valid name of a file's, which its user did not choose for the purpose.
func NameOfFile(file string) string {
	file = strings.ReplaceAll(strings.ToValidUTF8(file, "\uFFFD"), "\x00", "\uFFFD")
	return fmt.Sprintf("%.*s", MaxName, file)
}

func isText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }

// FoldName gives the form in which names that differ only in letter case are equal. It is stored, so it cannot change.
func FoldName(name string) string {
	// Folding alone swaps the two cases of Cherokee.
	return norm.NFC.String(foldTurkishI.Replace(cases.Fold().String(strings.ToLower(name))))
}

var foldTurkishI = strings.NewReplacer("i\u0307", "i", "ı", "i")
