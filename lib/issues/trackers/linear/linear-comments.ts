import { z } from 'zod'
import { AppError, isAppError } from '@/lib/core/app-error'
import type { Tracker } from '../tracker'
import { commentIdFor, SERIALS } from './linear-marking'
import { COMMENT_FIELDS, commentSchema, identified } from './linear-records'
import type { Send } from './linear-requests'

const CREATE = `mutation ($input: CommentCreateInput!) {
  written: commentCreate(input: $input) { success comment { ${COMMENT_FIELDS} } }
}`
const UPDATE = `mutation ($id: String!, $input: CommentUpdateInput!) {
  written: commentUpdate(id: $id, input: $input) { success comment { ${COMMENT_FIELDS} } }
}`
const DELETE = 'mutation ($id: String!) { written: commentDelete(id: $id) { success } }'
const AUTHOR = 'query ($id: String!) { viewer { id } comment(id: $id) { user { id } } }'

const succeeded = z.object({ success: z.literal(true) })
const writtenSchema = z.object({ written: succeeded.extend({ comment: commentSchema }) })
const authorSchema = z.object({
  viewer: identified,
  comment: z.object({ user: identified.nullable() }),
})

/** A comment of Cairn's is never a reply, which in a synced thread would go to Slack or a customer. */
export function commentWriter(
  send: Send,
): Pick<Tracker, 'addComment' | 'editComment' | 'deleteComment'> {
  async function isOwn(id: string): Promise<boolean> {
    try {
      const { viewer, comment } = (await send(AUTHOR, { id }, authorSchema)).data
      return comment.user?.id === viewer.id
    } catch (error) {
      if (isAppError(error, 'not-found')) return false
      throw error
    }
  }

  return {
    async addComment(issueId, body, mark) {
      for (let serial = 0; serial < SERIALS; serial += 1) {
        const id = commentIdFor(issueId, mark, serial)
        try {
          const input = { id, issueId, body, doNotSubscribeToIssue: true }
          return (await send(CREATE, { input }, writtenSchema)).data.written.comment
        } catch (error) {
          if (!isAppError(error, 'conflict')) throw error
        }
        if (await isOwn(id))
          throw new AppError(
            'unavailable',
            'The comment of an earlier try has just reached Linear.',
          )
      }
      throw new AppError(
        'invalid',
        `This comment was published and deleted ${SERIALS} times, and has no id left in Linear.`,
      )
    },

    async editComment({ id }, body) {
      const input = { body, doNotSubscribeToIssue: true }
      return (await send(UPDATE, { id, input }, writtenSchema)).data.written.comment
    },

    async deleteComment({ id }) {
      await send(DELETE, { id }, z.object({ written: succeeded }))
    },
  }
}
