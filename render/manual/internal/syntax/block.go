package syntax

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// The kinds of block node.
var (
	KindBlock        = ast.NewNodeKind("Block")
	KindCalloutLabel = ast.NewNodeKind("CalloutLabel")
)

// Block is a call on lines of its own: ::figure overview.
type Block struct {
	ast.BaseBlock
	Call
}

// Kind implements ast.Node.
func (*Block) Kind() ast.NodeKind { return KindBlock }

// IsRaw keeps the inline parsers out of the call.
func (*Block) IsRaw() bool { return true }

// Dump implements ast.Node.
func (n *Block) Dump(source []byte, level int) {
	ast.DumpHelper(n, source, level, map[string]string{"Name": n.Name}, nil)
}

type blockParser struct{}

func (blockParser) Trigger() []byte             { return []byte{':'} }
func (blockParser) CanInterruptParagraph() bool { return true }
func (blockParser) CanAcceptIndentedLine() bool { return false }

func (blockParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if start := context.BlockOffset(); start < 0 || !bytes.HasPrefix(line[start:], []byte("::")) {
		return nil, parser.NoChildren
	}
	node := &Block{}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (blockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	indent, _ := util.IndentWidth(line, reader.LineOffset())
	if indent < 2 || util.IsBlank(line) || bytes.HasPrefix(bytes.TrimSpace(line), []byte("::")) {
		return parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (blockParser) Close(node ast.Node, reader text.Reader, _ parser.Context) {
	lines := strings.TrimSpace(string(node.Lines().Value(reader.Source())))
	node.(*Block).Call = parseCall(strings.TrimPrefix(lines, "::"))
}

// CalloutLabel is the [!WARNING] that makes a block quote a callout. It is the first child of that quote.
type CalloutLabel struct {
	ast.BaseBlock
	// Word is in lower case.
	Word string
}

// Kind implements ast.Node.
func (*CalloutLabel) Kind() ast.NodeKind { return KindCalloutLabel }

// Dump implements ast.Node.
func (n *CalloutLabel) Dump(source []byte, level int) {
	ast.DumpHelper(n, source, level, map[string]string{"Word": n.Word}, nil)
}

var calloutMarker = regexp.MustCompile(`^\s*\[!(\w+)\]\s*`)

type calloutTransformer struct{}

func (calloutTransformer) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	quote, lines := paragraph.Parent(), paragraph.Lines()
	if quote.Kind() != ast.KindBlockquote || quote.FirstChild() != paragraph || lines.Len() == 0 {
		return
	}
	first := lines.At(0)
	match := calloutMarker.FindSubmatch(reader.Source()[first.Start:first.Stop])
	if match == nil {
		return
	}
	label := &CalloutLabel{Word: strings.ToLower(string(match[1]))}
	label.SetPos(first.Start)
	quote.InsertBefore(quote, paragraph, label)
	switch rest := text.NewSegment(first.Start+len(match[0]), first.Stop); {
	case rest.Len() > 0:
		lines.Set(0, rest)
	case lines.Len() > 1:
		lines.SetSliced(1, lines.Len())
	default:
		quote.RemoveChild(quote, paragraph)
	}
}
