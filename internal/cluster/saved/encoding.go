package saved

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// decodeText turns a file, however a shell or editor saved it, into UTF-8 with \n line ends.
func decodeText(raw []byte) []byte {
	text := raw
	if from := encodingOf(raw); from != nil {
		if decoded, err := from.NewDecoder().Bytes(raw); err == nil {
			text = decoded
		}
	}
	// Joined files carry a byte order mark each, and DOS ends a file with ctrl-Z.
	for _, change := range [][2]string{{"\ufeff", ""}, {"\r\r\n", "\n"}, {"\r\n", "\n"}} {
		if bytes.Contains(text, []byte(change[0])) {
			text = bytes.ReplaceAll(text, []byte(change[0]), []byte(change[1]))
		}
	}
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return bytes.TrimRight(text, "\x1a\x00")
}

// encodingOf gives nil for UTF-8.
func encodingOf(raw []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(raw, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), len(raw) >= 4 && raw[0] != 0 && raw[1] == 0 && raw[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), len(raw) >= 4 && raw[0] == 0 && raw[1] != 0 && raw[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(raw) && !holdsWideRune(raw):
		return charmap.Windows1252
	}
	return nil
}

// holdsWideRune tells UTF-8 with a stray byte, as in a log, from text in a Windows code page.
func holdsWideRune(raw []byte) bool {
	return bytes.ContainsFunc(raw, func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError })
}
