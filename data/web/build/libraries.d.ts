// The parts of CodeMirror's add-on and of Dagre that the page uses.

import "codemirror/addon/hint/show-hint";

declare global {
  namespace dagre {
    interface Box { x: number; y: number; width: number; height: number }
    namespace graphlib {
      class Graph {
        setGraph(options: object): Graph;
        graph(): { width: number; height: number };
        setNode(id: string, size: object): Graph;
        node(id: string): Box;
        setEdge(from: string, to: string, label: object): Graph;
        edges(): { v: string; w: string }[];
        edge(edge: object): { points: { x: number; y: number }[]; use: string };
      }
    }
    function layout(graph: graphlib.Graph): void;
  }
}
