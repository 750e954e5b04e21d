package deals

import (
	"errors"
	"path"
	"strconv"
	"strings"

	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/textfile"
)

// Part is the cases that came from one file.
type Part struct {
	File         string
	First, Cases int // First counts from 0
}

// nameCases names each case after its file, without the folders that all files share.
func nameCases(cases []job.NamedDeal, parts []Part) error {
	shared, _ := path.Split(fileset.CleanName(parts[0].File))
	for _, part := range parts {
		for name := fileset.CleanName(part.File); !strings.HasPrefix(name, shared); {
			shared, _ = path.Split(strings.TrimSuffix(shared, "/"))
		}
	}
	taken := map[string]bool{}
	for _, part := range parts {
		file := strings.TrimPrefix(fileset.CleanName(part.File), shared)
		if taken[file] && file != "" {
			return fileset.InFile(part.File, &textfile.Error{Err: errors.New("this name comes twice, and each file needs its own")})
		}
		taken[file] = true
		for i := range part.Cases {
			name := file
			if part.Cases > 1 && file != "" {
				name += "#" + strconv.Itoa(i+1)
			}
			if err := CheckName(name); err != nil {
				return fileset.InFile(part.File, &textfile.Error{Err: err})
			}
			cases[part.First+i].Name = name
		}
	}
	return nil
}

// Parts finds the files that cases with these names came from. It returns none
// if a case has no name, or if two files would have the same.
func Parts(cases []job.NamedDeal) []Part {
	names := Set{Cases: cases}.Names()
	var parts []Part
	taken := map[string]bool{"": true}
	for first := 0; first < len(names); {
		part := Part{File: names[first], First: first, Cases: 1}
		if file, numbered := strings.CutSuffix(part.File, "#1"); numbered {
			for first+part.Cases < len(names) && names[first+part.Cases] == file+"#"+strconv.Itoa(part.Cases+1) {
				part.File = file
				part.Cases++
			}
		}
		if taken[part.File] {
			return nil
		}
		taken[part.File], parts, first = true, append(parts, part), first+part.Cases
	}
	return parts
}
