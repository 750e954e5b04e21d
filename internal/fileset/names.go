package fileset

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// CleanName makes a file's path into text that leads only downward. A byte that
// is not text becomes %XX, which keeps two such names apart.
func CleanName(name string) string {
	var text strings.Builder
	for rest := path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]; rest != ""; {
		char, size := utf8.DecodeRuneInString(rest)
		if char == 0 || char == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, "%%%02X", rest[0])
		} else {
			text.WriteString(rest[:size])
		}
		rest = rest[size:]
	}
	return text.String()
}

// Relative returns the files' clean names without the folders that all share, and those folders.
func Relative(files []File) (names []string, shared string) {
	for i, file := range files {
		name := CleanName(file.Name)
		if names = append(names, name); i == 0 {
			shared, _ = path.Split(name)
		}
		for !strings.HasPrefix(name, shared) {
			shared, _ = path.Split(strings.TrimSuffix(shared, "/"))
		}
	}
	for i := range names {
		names[i] = names[i][len(shared):]
	}
	return names, shared
}

// sortByName puts files in the natural order of their clean names, in which 2 comes before 10.
func sortByName(files []File) {
	keys := make(map[string]string, len(files))
	for _, file := range files {
		name := CleanName(file.Name)
		keys[file.Name] = digits.ReplaceAllStringFunc(name, func(number string) string {
			number = strings.TrimLeft(number, "0")
			return fmt.Sprintf("%06d%s", len(number), number) // a longer number is a greater one
		}) + "\x00" + name
	}
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(keys[a.Name], keys[b.Name]) })
}

var digits = regexp.MustCompile(`\d+`)
