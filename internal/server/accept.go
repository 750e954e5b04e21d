package server

import (
	"net/http"
	"strings"

	"github.com/munnerz/goautoneg"
)

// contentTypeOf gives the content type of a layout or a format.
func contentTypeOf[T ~string](shape T) string {
	switch shape {
	case "json":
		return "application/json"
	case "csv":
		return "text/csv; charset=utf-8"
	}
	return plainText
}

// accepted picks the shape of a reply whose request has no option for it: the only
// one that the Accept header allows, or else the first. Many clients list JSON
// beside */* whatever they fetch, so a mere preference changes nothing.
func accepted[T ~string](w http.ResponseWriter, r *http.Request, shapes ...T) T {
	w.Header().Add("Vary", "Accept")
	var allowed []T
	for _, shape := range shapes {
		if mediaType, _, _ := strings.Cut(contentTypeOf(shape), ";"); accepts(r.Header, mediaType) {
			allowed = append(allowed, shape)
		}
	}
	if len(allowed) == 1 {
		return allowed[0]
	}
	return shapes[0]
}

// accepts reports whether the most specific range that covers a media type has a weight above 0 (RFC 9110, 12.5.1).
func accepts(header http.Header, mediaType string) bool {
	family, _, _ := strings.Cut(mediaType, "/")
	ranges := goautoneg.ParseAccept(strings.ToLower(strings.Join(header.Values("Accept"), ",")))
	for _, covering := range []string{mediaType, family + "/*", "*/*"} {
		for _, r := range ranges {
			if r.Type+"/"+r.SubType == covering {
				return r.Q > 0
			}
		}
	}
	return false
}
