#include "peers.h"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/connected_components.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <utility>
#include <vector>

namespace {

struct Move {
    double cost;
};

using Vertex = uint32_t;
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Move,
                                                 boost::no_property, Vertex, Vertex>;

template <class Value> auto by_vertex(std::vector<Value> &values) {
    return boost::make_iterator_property_map(values.begin(),
                                             boost::typed_identity_property_map<Vertex>());
}

struct GoalReached {};

template <class Base> struct StopAtGoal : Base {
    Vertex goal;
    explicit StopAtGoal(Vertex last) : goal(last) {
    }
    void examine_vertex(Vertex vertex, const Graph &) const {
        if (vertex == goal) throw GoalReached();
    }
};

} // namespace

/* The working arrays are built beforehand too. */
struct Peer {
    Graph graph;
    Vertex goal = 0;
    std::vector<double> estimates, totals, ranks;
    std::vector<Vertex> parents, components;
    std::vector<boost::default_color_type> colours;
};

Peer *peer_build(int32_t side, const double *costs) {
    auto *peer = new Peer;
    const auto at = [side](int32_t q, int32_t r) { return size_t(q) * size_t(side) + size_t(r); };
    std::vector<Vertex> vertices(at(side, 0));
    Vertex count = 0;
    for (size_t cell = 0; cell < vertices.size(); cell++)
        if (costs[cell] > 0) vertices[cell] = count++;

    const int32_t steps[6][2] = {{1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}, {0, 1}};
    std::vector<std::pair<Vertex, Vertex>> ends;
    std::vector<Move> moves;
    for (int32_t q = 0; q < side; q++) {
        for (int32_t r = 0; r < side; r++) {
            if (costs[at(q, r)] == 0) continue;
            peer->estimates.push_back(2 * (side - 1) - q - r); /* no cost is below 1 */
            for (const auto &step : steps) {
                const int32_t a = q + step[0];
                const int32_t b = r + step[1];
                if (a < 0 || b < 0 || a == side || b == side || costs[at(a, b)] == 0) continue;
                ends.emplace_back(vertices[at(q, r)], vertices[at(a, b)]);
                moves.push_back({costs[at(a, b)]});
            }
        }
    }
    peer->graph = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), moves.begin(), count);
    peer->goal = count - 1;
    peer->totals.resize(count);
    peer->ranks.resize(count);
    peer->parents.resize(count);
    peer->components.resize(count);
    peer->colours.resize(count);
    return peer;
}

void peer_free(Peer *peer) {
    delete peer;
}

double peer_dijkstra(void *built) {
    Peer *peer = static_cast<Peer *>(built);
    try {
        boost::dijkstra_shortest_paths(
            peer->graph, 0,
            boost::weight_map(get(&Move::cost, peer->graph))
                .distance_map(by_vertex(peer->totals))
                .predecessor_map(by_vertex(peer->parents))
                .visitor(StopAtGoal<boost::default_dijkstra_visitor>(peer->goal)));
    } catch (const GoalReached &) {
        return peer->totals[peer->goal];
    }
    return -1;
}

double peer_astar(void *built) {
    Peer *peer = static_cast<Peer *>(built);
    try {
        boost::astar_search(
            peer->graph, 0, [peer](Vertex vertex) { return peer->estimates[vertex]; },
            boost::weight_map(get(&Move::cost, peer->graph))
                .distance_map(by_vertex(peer->totals))
                .rank_map(by_vertex(peer->ranks))
                .color_map(by_vertex(peer->colours))
                .predecessor_map(by_vertex(peer->parents))
                .visitor(StopAtGoal<boost::default_astar_visitor>(peer->goal)));
    } catch (const GoalReached &) {
        return peer->totals[peer->goal];
    }
    return -1;
}

/* connected_components insists on an undirected type, which this graph cannot have. It holds each
 * move both ways, so this is that function's own search and visitor. */
double peer_count_components(void *built) {
    Peer *peer = static_cast<Peer *>(built);
    Vertex last = std::numeric_limits<Vertex>::max();
    auto components = by_vertex(peer->components);
    boost::detail::components_recorder<decltype(components)> recorder(components, last);
    boost::depth_first_search(peer->graph,
                              boost::visitor(recorder).color_map(by_vertex(peer->colours)));
    return last + 1;
}
