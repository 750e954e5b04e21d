// Package deals reads and writes test sets. It reads the files that it is given, and writes none itself.
//
//	paths → files   package fileset: folders, zips, and which files hold deals
//	bytes → lines   package textfile: gzip, encodings, comments, the limits on size
//	lines → deals   layout/ has a reader for each layout, and detect/ picks among them
//	deals → Set     here: names, recipes, job options, the limits on cases and cards
//
// Each limit is checked before what it bounds is kept.
package deals
