package vendors

import (
	"regexp"
	"strconv"
	"strings"
)

// A Heap tells how a runtime is given its memory ceiling. conventions.yaml explains each field.
type Heap struct {
	Runtime   string         `yaml:"runtime"`
	Exhausted *regexp.Regexp `yaml:"exhausted"`
	Flag      *regexp.Regexp `yaml:"flag"`
	Unit      int64          `yaml:"unit"`
	Write     string         `yaml:"write"`
	Options   string         `yaml:"options"`
	Default   string         `yaml:"default"`
}

// Ceiling finds the flag in a text that counts, and the bytes that it allows under a memory limit.
func (h Heap) Ceiling(text string, limit int64) (flag string, size int64) {
	absolute := false
	for _, groups := range h.Flag.FindAllStringSubmatch(text, -1) {
		group := func(name string) string {
			if at := h.Flag.SubexpIndex(name); at >= 0 {
				return groups[at]
			}
			return ""
		}
		if percent, err := strconv.ParseInt(group("percent"), 10, 16); err == nil {
			if !absolute { // a size wins over a share, in whichever order
				flag, size = groups[0], limit/100*percent
			}
			continue
		}
		flag, absolute = groups[0], true
		size, _ = strconv.ParseInt(group("size"), 10, 64)
		size *= h.Unit
		if suffix := strings.ToLower(group("suffix")); suffix != "" {
			size <<= 10 * (1 + strings.Index("kmg", suffix))
		} else if hex := group("hex"); hex != "" {
			size, _ = strconv.ParseInt(hex, 16, 64)
		}
	}
	return flag, size
}
